PYTHON ?= python3
ONTO ?= edam
SCALE ?= third
SCHEDULER ?=
ONLY ?=
BIN := .venv/bin
READY := .venv/installed

.PHONY: run test lab export lint sync notebooks figures paper docs installs

run: $(READY)
	$(BIN)/inme eval $(ONTO)

test: lint sync notebooks
	$(BIN)/pytest -q

lab: $(READY)
	$(BIN)/jupyter lab nbs/index.ipynb

figures: $(READY)
	mkdir -p runs
	$(BIN)/papermill nbs/figures.ipynb runs/figures.ipynb -p records figures/records -p folder figures

# The committed records are replaced only when all new ones are there, and can be drawn.
# With ONLY, the jobs whose names fit that pattern are renewed in place.
RECORDS = $(if $(ONLY),figures/records,runs/paper-$(SCALE))
paper: $(READY)
	@case "$(SCALE)" in third|full) ;; *) echo "SCALE must be third or full."; exit 1;; esac
	mkdir -p runs
	$(BIN)/papermill nbs/paper.ipynb runs/paper.ipynb --log-output --no-progress-bar \
		-p scale $(SCALE) -r scheduler "$(SCHEDULER)" -r only "$(ONLY)" -r records $(RECORDS)
	$(BIN)/papermill nbs/figures.ipynb runs/figures.ipynb -p records $(RECORDS) -p folder figures
	$(if $(ONLY),,rm -f figures/records/*.json && cp $(RECORDS)/*.json figures/records)

docs: $(READY)
	@command -v quarto >/dev/null || { echo "This needs quarto: micromamba install -c conda-forge quarto"; exit 1; }
	$(BIN)/nbdev_docs --n_workers 0

installs:
	PYTHON=$(PYTHON) tests/installs.sh

export: $(READY)
	$(BIN)/ruff format nbs
	$(BIN)/nbdev_clean
	$(BIN)/nbdev_export

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Exporting must change nothing: inme/ is exactly what the notebooks say.
sync: $(READY)
	@before=$$(mktemp -d) && cp -R inme "$$before" && $(BIN)/nbdev_export \
	&& diff -r -x __pycache__ -x _modidx.py "$$before/inme" inme; status=$$?; rm -rf "$$before"; \
	[ $$status = 0 ] || { echo "inme/ was out of step with nbs/, and has been exported again."; exit 1; }

notebooks: $(READY)
	@cache=$$(mktemp -d) && INME_CACHE="$$cache" $(BIN)/nbdev_test --n_workers 2; status=$$?; rm -rf "$$cache"; exit $$status

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --constraint constraints.txt --editable ".[dev]"
	touch $@
