PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo test lint bench install-check pictures release workflow-check windows windows-check windows-test mac-check pango wine

demo: $(READY) pango
	$(BIN)/sheetgen build examples/campaign.csv
	$(BIN)/sheetgen encounter examples/ambush.csv examples/campaign.csv --foe "Toll Raider:4" --foe "Scrap Hound:2" --foe "Captain Vesk"

test: $(READY) pango
	$(BIN)/pytest -n auto

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: $(READY) pango
	$(BIN)/python benchmarks/run.py $(ARGS)

install-check: $(READY) pango
	sh scripts/check-install.sh $(BIN)/python

pictures: $(READY) pango
	$(BIN)/python scripts/pictures.py

windows: $(READY) pango
	$(BIN)/python windows/build_zip.py

release: windows
	$(BIN)/python -m build --wheel

workflow-check: build/actionlint
	PATH="$(abspath $<)/bin:$$PATH" actionlint

build/actionlint:
	micromamba create --yes --quiet --prefix $(abspath $@) --override-channels --channel conda-forge actionlint

windows-check: windows wine
	$(BIN)/pytest windows -o pythonpath=". windows" --durations=5

windows-test: $(READY) wine
	$(BIN)/python windows/run_tests.py $(ARGS)

mac-check: $(READY)
	PYTHONPATH=windows $(BIN)/python scripts/check_mac_wheels.py

wine:
	@sh scripts/need.sh "dpkg -s wine wine64 binutils" wine wine64 binutils

pango:
	@sh scripts/need.sh "$(PYTHON) -c 'import ctypes.util as u; assert u.find_library(\"pangoft2-1.0\") and u.find_library(\"harfbuzz-subset\")'" \
		libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0

$(READY): pyproject.toml constraints.txt
	@sh scripts/need.sh "$(PYTHON) -c 'import ensurepip'" python3-venv
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
