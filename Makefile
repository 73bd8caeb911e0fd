PYTHON ?= python3
ONTO ?= edam
BIN := $(CURDIR)/.venv/bin
READY := .venv/installed
export PATH := $(BIN):$(PATH)

.PHONY: run test lab export lint sync notebooks

run: $(READY)
	inme eval $(ONTO)

test: lint sync notebooks
	pytest -q

lab: $(READY)
	jupyter lab nbs/index.ipynb

export: $(READY)
	ruff format nbs
	nbdev_clean
	nbdev_export

lint: $(READY)
	ruff check .
	ruff format --check .
	mypy

# Exporting must change nothing: inme/ is exactly what the notebooks say.
sync: $(READY)
	@before=$$(mktemp -d) && cp -R inme "$$before" && nbdev_export \
	&& diff -r -x __pycache__ -x _modidx.py "$$before/inme" inme; status=$$?; rm -rf "$$before"; \
	[ $$status = 0 ] || { echo "inme/ was out of step with nbs/, and has been exported again."; exit 1; }

notebooks: $(READY)
	@cache=$$(mktemp -d) && INME_CACHE="$$cache" nbdev_test --n_workers 2; status=$$?; rm -rf "$$cache"; exit $$status

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install --constraint constraints.txt --editable ".[dev]"
	touch $@
