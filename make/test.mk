.PHONY: test test-plain test-sanitized test-long check

CTEST = $(BIN)/ctest --output-on-failure --no-tests=error -j $(JOBS)

build/sanitized/build.ninja: $(ENV)/build/environment.yml
	$(call configure,-DSTRAND_SANITIZE=address$(COMMA)undefined)
COMMA := ,

test: test-plain test-sanitized ## Run the tests, also under ASan and UBSan

test-plain: all $(ENV)/tools/environment.yml
	@$(NINJA) -C build -j $(JOBS) tests
	$(CTEST) --test-dir build

test-sanitized: build/sanitized/build.ninja $(ENV)/tools/environment.yml
	@$(NINJA) -C build/sanitized -j $(JOBS) all tests
	$(CTEST) --test-dir build/sanitized

test-long: all $(ENV)/tools/environment.yml ## Run the tests in their full length
	@$(NINJA) -C build -j $(JOBS) tests
	STRAND_TEST_LONG=1 $(CTEST) --test-dir build --timeout 3600

check: build/build.ninja ## Build and run one file of tests: make check T=base/text
	@$(NINJA) -C build -j $(JOBS) test_$(subst /,_,$(T))
	@build/tests/test_$(subst /,_,$(T))
