.PHONY: install package abi lint-abi lint-headers lint-windows test-package

PREFIX  ?= $(HOME)/.local
VERSION := $(word 3,$(shell grep '^project' CMakeLists.txt))
PACKAGE := strand-$(VERSION)-linux-$(shell uname -m)

install: all $(ENV)/tools/environment.yml ## Install a tree that can be moved: make install PREFIX=...
	@$(BIN)/cmake --install build --prefix "$(abspath $(patsubst ~/%,$(HOME)/%,$(PREFIX)))" > build/install.log
	@echo "Installed into $(PREFIX)"

package: ## Pack that tree into build/strand-*.tar.gz
	@rm -rf build/package
	@$(MAKE) --no-print-directory install PREFIX=build/package/$(PACKAGE)
	@tar -C build/package --owner=0 --group=0 -I 'gzip -1' -cf build/$(PACKAGE).tar.gz $(PACKAGE)
	@echo "Packed build/$(PACKAGE).tar.gz"

ABI := $(TOOLS)/python tools/abi.py --clang $(TOOLS)/clang-22

abi: $(ENV)/tools/environment.yml ## Add new public functions and fields to packaging/abi.txt
	@$(ABI) update packaging/abi.txt

lint: lint-abi lint-headers lint-windows

lint-abi: lint-exports $(ENV)/tools/environment.yml
	@$(ABI) compare packaging/abi.txt --exports build/exports.txt

# Each alone, in the oldest languages promised, after the macros that Unreal and Windows define.
HOST_MACROS := '-Dcheck(x)=@' -DPI=@ '-DTEXT(x)=@' -Dnear=@ -Dfar=@ '-Dmin(a,b)=@' '-Dmax(a,b)=@' -Dsmall=@
HEADER_FLAGS := -Iinclude -fsyntax-only -Wall -Wextra -Wpedantic -Werror $(HOST_MACROS)
lint-headers: $(ENV)/build/environment.yml
	@$(BIN)/gcc -x c -std=c99 $(HEADER_FLAGS) include/strand/*.h
	@$(BIN)/g++ -x c++ -std=c++11 $(HEADER_FLAGS) include/strand/*.h

$(ENV)/mingw/environment.yml: packaging/mingw.yml
	$(call install_environment,$<)

# The parsers' headers are the same on both systems, so Linux's serve.
lint-windows: $(ENV)/mingw/environment.yml $(ENV)/build/environment.yml
	@find src -name '*.c' | xargs -P $(JOBS) -n 16 $(ENV)/mingw/bin/x86_64-w64-mingw32-gcc -std=c17 \
	  -Wall -Wextra -Werror -Iinclude -Isrc -idirafter $(ENV)/build/include \
	  -idirafter $(ENV)/build/include/json-c -DSTRAND_BUILDING_LIBRARY -DSTRAND_VERSION='"$(VERSION)"' -fsyntax-only

test: test-package
test-package: all $(ENV)/tools/environment.yml
	@$(TOOLS)/python tests/package/test_package.py --tools $(BIN)

test-long: test-package-long
.PHONY: test-package-long
test-package-long: all $(ENV)/tools/environment.yml
	@$(TOOLS)/python tests/package/test_package.py --tools $(BIN) --long
