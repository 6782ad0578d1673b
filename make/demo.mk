.PHONY: demo demo-window demo-pictures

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
