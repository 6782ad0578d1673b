.PHONY: demo demo-window demo-pictures reference lint-reference

HAS_DISPLAY := $(or $(DISPLAY),$(WAYLAND_DISPLAY))

demo: $(if $(HAS_DISPLAY),demo-window,demo-pictures) ## Play the island; without a display, drive a slalom into out/

# The tools bring a software renderer, for a machine without OpenGL of its own.
demo-window: all $(ENV)/tools/environment.yml
	build/strand play

demo-pictures: all $(ENV)/tools/environment.yml
	@mkdir -p out
	build/strand run scenarios/slalom.lua --shots out --at 4,8,12,16 --events out/slalom.jsonl \
	  --csv out/slalom.csv --rate 50 \
	  --channels 'car.x,car.y,car.z,car.speed,car.yaw_rate,car.steering,car.engine_rpm,car.gear,car.wheel?.slip,car.wheel?.sinkage'
	@echo "There is no display, so the slalom's pictures and channels are in out/."

REFERENCE := keys channels options

reference: all ## Write docs/reference/ from the program's tables
	@mkdir -p docs/reference
	@for topic in $(REFERENCE); do build/strand reference $$topic > docs/reference/$$topic.md || exit; done

lint: lint-reference
lint-reference: all
	@for topic in $(REFERENCE); do build/strand reference $$topic | cmp -s - docs/reference/$$topic.md || \
	  { echo "docs/reference/$$topic.md is out of date; run \`make reference\`" >&2; exit 1; }; done
