.PHONY: bench

TOPICS := $(or $(T),$(sort $(basename $(notdir $(wildcard bench/*.c)))))
PEER   := $(ENV)/peer

bench: all $(if $(filter speed,$(TOPICS)),build/bench/peer) ## Measure speed and memory; one topic: make bench T=speed
	@$(NINJA) -C build -j $(JOBS) $(addprefix bench_,$(TOPICS))
	@status=0; for topic in $(TOPICS); do build/bench/$$topic || status=1; done; exit $$status

$(PEER)/environment.yml: bench/environment.yml
	$(call install_environment,$<)

# Chrono 7 cannot share a process with Chrono 10, so the peer is a program of its own.
build/bench/peer: bench/peer/hmmwv.cpp $(PEER)/environment.yml $(ENV)/build/environment.yml
	@mkdir -p $(@D)
	@$(BIN)/g++ -std=c++14 -O2 -DNDEBUG -Wall -Wextra -fopenmp -o $@ $< \
	  -DDATA_FOLDER='"$(PEER)/share/chrono/data/"' \
	  $(addprefix -isystem $(PEER)/include,/ /eigen3 /chrono /chrono/collision/bullet) \
	  -L$(PEER)/lib -Wl,-rpath,$(PEER)/lib -lChronoEngine -lChronoEngine_vehicle -lChronoModels_vehicle
