.PHONY: test-threads

build/threads/build.ninja: $(ENV)/build/environment.yml
	$(call configure,-DSTRAND_SANITIZE=thread)

# ThreadSanitizer needs addresses that the kernel has not randomized.
test-threads: build/threads/build.ninja ## Run two worlds on two threads under ThreadSanitizer
	@$(NINJA) -C build/threads -j $(JOBS) test_dynamics_threads test_dynamics_repeating test_sound_mix
	TSAN_OPTIONS=halt_on_error=1 setarch -R $(CTEST) --test-dir build/threads -R '^dynamics/(threads|repeating)'
	TSAN_OPTIONS=halt_on_error=1 setarch -R build/threads/tests/test_sound_mix 'an_audio_thread*'

test-long: test-threads
