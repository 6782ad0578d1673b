.PHONY: film test-browser

# Options for `strand run`, such as FILM='--size 640x360 --quality low --duration 60'.
FILM ?=

film: all $(ENV)/tools/environment.yml ## Record the programme, its contact sheet and its report into out/
	@mkdir -p out
	build/strand run scenarios/island.lua --video out/island.mp4 --contact-sheet out/island.png \
	  --report out/island.html --events out/island.jsonl $(FILM)

# The browser is the system's own, since conda-forge has no Chromium.
CHROMIUM ?= $(shell command -v chromium || command -v chromium-browser || command -v google-chrome)

test-browser: all $(ENV)/tools/environment.yml ## Open a report in a headless Chromium
	@test -n "$(CHROMIUM)" || { echo "This test needs Chromium: \`apt-get install chromium\`," \
	  "or name one with \`make $@ CHROMIUM=/path/to/chrome\`" >&2; exit 2; }
	$(TOOLS)/python -B tests/browser/test_report.py build/strand "$(CHROMIUM)"

test-long: test-browser
