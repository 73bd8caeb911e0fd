PYTHON ?= python3
ONTO ?= edam
BIN := .venv/bin
READY := .venv/installed

.PHONY: run test lab export lint sync notebooks

run: $(READY)
	$(BIN)/inme eval $(ONTO)

test: lint sync notebooks
	$(BIN)/pytest -q

lab: $(READY)
	$(BIN)/jupyter lab nbs/index.ipynb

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
