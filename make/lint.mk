.PHONY: lint lint-format lint-tidy lint-layers lint-exports lint-python lint-lua format

# `make lint-tidy FILES="a.c b.c"` and `make format FILES=...` take only those.
FILES  ?= $(wildcard $(shell git ls-files --cached --others --exclude-standard))
NATIVE  = $(filter %.c %.h %.cpp %.hpp,$(FILES))
PYTHON  = $(filter %.py,$(FILES))
SCRIPTS = $(filter tools/% bench/%,$(PYTHON))
LUA     = $(filter-out tests/data/%,$(filter %.lua,$(FILES)))

lint: lint-format lint-layers lint-exports lint-python lint-lua lint-tidy ## Run all checkers

lint-format: $(ENV)/tools/environment.yml
	@$(TOOLS)/clang-format --dry-run --Werror $(NATIVE)

lint-tidy: all $(ENV)/tools/environment.yml
	@$(TOOLS)/python tools/tidy.py --tidy $(TOOLS)/clang-tidy --compiler $(BIN)/g++ --jobs $(JOBS) $(NATIVE)

lint-layers: $(ENV)/tools/environment.yml
	@$(TOOLS)/python tools/layers.py

lint-exports: all
	@$(BIN)/nm -D --defined-only --format=just-symbols build/lib/libstrand.so > build/exports.txt
	@grep -q '^strand_' build/exports.txt
	@! grep -v '^strand_' build/exports.txt || { echo "libstrand may export strand_* alone" >&2; exit 1; }

lint-python: $(ENV)/tools/environment.yml
	@$(TOOLS)/ruff check --quiet $(PYTHON)
	@$(TOOLS)/ruff format --quiet --check $(PYTHON)
	@$(if $(SCRIPTS),$(TOOLS)/mypy --strict --no-error-summary $(SCRIPTS))

lint-lua: $(ENV)/tools/environment.yml
	@$(if $(LUA),$(TOOLS)/stylua --check $(LUA) && $(TOOLS)/selene --quiet --no-summary $(LUA))

format: $(ENV)/tools/environment.yml ## Format the sources in place
	@$(if $(NATIVE),$(TOOLS)/clang-format -i $(NATIVE))
	@$(if $(PYTHON),$(TOOLS)/ruff format --quiet $(PYTHON))
	@$(if $(LUA),$(TOOLS)/stylua $(LUA))
