.PHONY: python wheel test-python test-python-long lint-python-types

# Python with the package as it is in the checkout, over the library in build/.
PY_ENV := $(ENV)/python
PY     := PYTHONPATH=$(CURDIR)/integrations/python STRAND_PREFIX=$(CURDIR)/build $(PY_ENV)/bin/python
PYTEST  = STRAND_ENV=$(ENV) $(PY) -m pytest -q -p no:cacheprovider tests/python $(if $(K),-k '$(K)')

$(PY_ENV)/environment.yml: integrations/python/environment.yml
	$(call install_environment,$<)

python: all $(PY_ENV)/environment.yml $(ENV)/tools/environment.yml ## Run a script with the package: make python RUN=FILE.py
	@$(NINJA) -C build -j $(JOBS) strand_picture
	@$(if $(RUN),$(PY) $(RUN))

wheel: python ## Build the Python package's wheel into build/
	@$(PY) integrations/python/build_wheel.py --cmake $(BIN)/cmake --build build --out build

test: test-python
test-python: python
	$(PYTEST)

test-long: test-python-long
test-python-long: python
	STRAND_TEST_LONG=1 $(PYTEST)

bench: $(if $(filter python,$(or $(T),python)),python)

lint-python: lint-python-types
lint-python-types: $(PY_ENV)/environment.yml
	@$(PY_ENV)/bin/mypy --config-file integrations/python/pyproject.toml --no-error-summary \
	  --cache-dir build/mypy integrations/python/strand integrations/python/*.py \
	  integrations/python/bench/*.py examples/python/*.py
