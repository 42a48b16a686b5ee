# The benchmarks. A peer joins if pkg-config knows it, or if its prefix is given.

FLECS_PREFIX ?= $(shell pkg-config --variable=prefix flecs 2>/dev/null)
ENTT_PREFIX ?= $(shell pkg-config --variable=prefix entt 2>/dev/null)
RAYLIB_PREFIX ?= $(shell pkg-config --variable=prefix raylib 2>/dev/null)
OSG_LIBS ?= $(call package_libs,openscenegraph-osgViewer)

BENCH_PROGRAM := $(BUILD)/drawlane-bench
RAYLIB_ADAPTERS := tests/bench/frame/raylib.c tests/bench/worlds/raylib.c
PEER_ADAPTERS := tests/bench/store_flecs.c $(RAYLIB_ADAPTERS)
ABSENT_ADAPTERS := $(if $(FLECS_PREFIX),,tests/bench/store_flecs.c) \
    $(if $(RAYLIB_PREFIX),,$(RAYLIB_ADAPTERS))
BENCH_OBJECTS := $(call objects_of,$(filter-out $(PEER_ADAPTERS),$(call files_in,tests/bench,*.c)))
BENCH_LIBS := $(call package_libs,egl gl)

ifneq ($(FLECS_PREFIX),)
BENCH_OBJECTS += $(BUILD)/obj/tests/bench/store_flecs.o
BENCH_LIBS += -L$(FLECS_PREFIX)/lib -Wl,-rpath,$(FLECS_PREFIX)/lib -lflecs
$(BUILD)/obj/tests/bench/store_flecs.o: INCLUDE_FLAGS += -isystem $(FLECS_PREFIX)/include -DNDEBUG
endif

ifneq ($(ENTT_PREFIX),)
BENCH_OBJECTS += $(BUILD)/obj/tests/bench/store_entt.o
BENCH_LIBS += -lstdc++
endif

ifneq ($(RAYLIB_PREFIX),)
BENCH_OBJECTS += $(call objects_of,$(RAYLIB_ADAPTERS))
BENCH_LIBS += -L$(RAYLIB_PREFIX)/lib -Wl,-rpath,$(RAYLIB_PREFIX)/lib -lraylib
$(call objects_of,$(RAYLIB_ADAPTERS)) $(RAYLIB_ADAPTERS:%.c=$(BUILD)/lint/%.tidy): \
    INCLUDE_FLAGS += -isystem $(RAYLIB_PREFIX)/include
# raylib draws only with a display.
BENCH_RUNNER := $(if $(DISPLAY),,$(if $(shell command -v xvfb-run),xvfb-run -a))
endif

ifneq ($(OSG_LIBS),)
BENCH_OBJECTS += $(BUILD)/obj/tests/bench/frame/osg.o $(BUILD)/obj/tests/bench/worlds/osg.o
BENCH_LIBS += $(OSG_LIBS) -lstdc++
endif

$(BUILD)/obj/tests/bench/store_entt.o: INCLUDE_FLAGS += -isystem $(ENTT_PREFIX)/include
$(BUILD)/obj/tests/bench/%.o: tests/bench/%.cpp
	@mkdir -p $(@D)
	@echo "CXX $<"
	@$(CXX) -std=c++20 $(INCLUDE_FLAGS) -DNDEBUG $(CFLAGS) -MD -MP -c $< -o $@

# Linked each time, as peers come and go with no file of ours changing.
.PHONY: bench $(BENCH_PROGRAM)
$(BENCH_PROGRAM): $(BENCH_OBJECTS) $(SCENE_OBJECTS) $(ADDON_LIBRARIES) $(LIBRARY)
	@echo "LD $@"
	@$(CC) $(ALL_LDFLAGS) $^ $(BENCH_LIBS) $(ADDON_LIBS) $(LIBS) -o $@

bench: $(BENCH_PROGRAM)
	@$(BENCH_RUNNER) $< $(ARGS)
