# `make help` lists the targets. All that they need is installed into .env/.

ENV   := $(or $(realpath .env),$(CURDIR)/.env)
CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda)
BIN   := $(ENV)/build/bin
TOOLS := $(ENV)/tools/bin
JOBS  ?= $(shell nproc)
NINJA := $(BIN)/ninja $(if $(MAKE_TERMOUT),,--quiet)

.DEFAULT_GOAL := all
.PHONY: all clean help

all: build/build.ninja ## Build the library and the program, build/strand
	@$(NINJA) -C build -j $(JOBS)

# $(call install_environment,FILE) makes the folder of the target, a copy of FILE, hold what FILE lists.
define install_environment
	@cmp -s $(1) $@ || { \
	  test -n "$(CONDA)" || { echo "strand needs micromamba, mamba or conda on PATH" >&2; exit 2; }; \
	  echo "Installing $(1) into $(@D)"; rm -rf $(@D); mkdir -p $(ENV); \
	  $(CONDA) env create --yes --quiet --prefix $(@D) --file $(1) && cp $(1) $@; }
endef

$(ENV)/build/environment.yml: environment.yml
	$(call install_environment,$<)

$(ENV)/tools/environment.yml: tools/environment.yml
	$(call install_environment,$<)

# $(call configure,OPTIONS) sets up the folder of the target.
define configure
	@$(BIN)/cmake -S . -B $(@D) -G Ninja --log-level=WARNING -DCMAKE_MAKE_PROGRAM=$(BIN)/ninja \
	  -DCMAKE_C_COMPILER=$(BIN)/gcc -DCMAKE_CXX_COMPILER=$(BIN)/g++ -DCMAKE_PREFIX_PATH=$(ENV)/build \
	  -DPKG_CONFIG_EXECUTABLE=$(BIN)/pkg-config -DSTRAND_TOOLS=$(ENV)/tools $(1)
endef

build/build.ninja: $(ENV)/build/environment.yml
	$(call configure)

clean: ## Remove what was built; the packages in .env/ stay
	rm -rf build out

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | sort | expand -t 14

include $(wildcard make/*.mk)
