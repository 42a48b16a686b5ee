# The benchmarks. A peer joins if pkg-config knows it, or if its prefix is given.

FLECS_PREFIX ?= $(shell pkg-config --variable=prefix flecs 2>/dev/null)
ENTT_PREFIX ?= $(shell pkg-config --variable=prefix entt 2>/dev/null)

BENCH_PROGRAM := $(BUILD)/drawlane-bench
PEER_ADAPTERS := tests/bench/store_flecs.c
BENCH_OBJECTS := $(call objects_of,$(filter-out $(PEER_ADAPTERS),$(call files_in,tests/bench,*.c)))
BENCH_LIBS :=

ifneq ($(FLECS_PREFIX),)
BENCH_OBJECTS += $(BUILD)/obj/tests/bench/store_flecs.o
BENCH_LIBS += -L$(FLECS_PREFIX)/lib -Wl,-rpath,$(FLECS_PREFIX)/lib -lflecs
$(BUILD)/obj/tests/bench/store_flecs.o: INCLUDE_FLAGS += -isystem $(FLECS_PREFIX)/include -DNDEBUG
endif

ifneq ($(ENTT_PREFIX),)
BENCH_OBJECTS += $(BUILD)/obj/tests/bench/store_entt.o
BENCH_LIBS += -lstdc++
endif

$(BUILD)/obj/tests/bench/store_entt.o: tests/bench/store_entt.cpp
	@mkdir -p $(@D)
	@echo "CXX $<"
	@$(CXX) -std=c++20 $(INCLUDE_FLAGS) -isystem $(ENTT_PREFIX)/include -DNDEBUG $(CFLAGS) \
	    -MD -MP -c $< -o $@

# Linked each time, as peers come and go with no file of ours changing.
.PHONY: bench $(BENCH_PROGRAM)
$(BENCH_PROGRAM): $(BENCH_OBJECTS) $(LIBRARY)
	@echo "LD $@"
	@$(CC) $(ALL_LDFLAGS) $^ $(BENCH_LIBS) $(LIBS) -o $@

bench: $(BENCH_PROGRAM)
	@$< $(ARGS)
