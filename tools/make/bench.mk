# The benchmarks. A peer joins if pkg-config knows it, or if its prefix is given.

FLECS_PREFIX ?= $(shell pkg-config --variable=prefix flecs 2>/dev/null)
ENTT_PREFIX ?= $(shell pkg-config --variable=prefix entt 2>/dev/null)
RAYLIB_PREFIX ?= $(shell pkg-config --variable=prefix raylib 2>/dev/null)
OSG_LIBS ?= $(call package_libs,openscenegraph-osgViewer)
BOX3D_PREFIX ?=
# Bullet competes in single precision, which is faster than the double precision under Drawlane.
BULLET_PEER := $(if $(call is_double_bullet,bullet),,$(call has_package,bullet))

BENCH_PROGRAM := $(BUILD)/drawlane-bench
RAYLIB_ADAPTERS := tests/bench/frame/raylib.c tests/bench/worlds/raylib.c
PEER_ADAPTERS := tests/bench/store_flecs.c $(RAYLIB_ADAPTERS)
HAS_PHYSICS := $(filter physics,$(ADDONS))
ABSENT_ADAPTERS := $(if $(FLECS_PREFIX),,tests/bench/store_flecs.c) \
    $(if $(RAYLIB_PREFIX),,$(RAYLIB_ADAPTERS)) \
    $(if $(BOX3D_PREFIX),,tests/bench/physics/box3d.c) \
    $(if $(HAS_PHYSICS),,tests/bench/physics/drawlane.c)
BENCH_OBJECTS := $(call objects_of,\
    $(filter-out $(PEER_ADAPTERS) tests/bench/physics/%,$(call files_in,tests/bench,*.c)))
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

# Each physics engine has a program of its own, as Bullet's two precisions cannot share one.
ENGINE_FOLDER := $(BENCH_PROGRAM)-physics
ENGINE_OBJECTS := $(BUILD)/obj/tests/bench/physics
ENGINES := $(if $(HAS_PHYSICS),drawlane $(if $(BULLET_PEER),bullet) $(if $(BOX3D_PREFIX),box3d))
ENGINE_PROGRAMS := $(addprefix $(ENGINE_FOLDER)/,$(ENGINES))
ENGINE_LIBS_drawlane := $(ADDON_LIBS) $(LIBS)
ENGINE_LIBS_bullet := $(call package_libs,bullet) -lstdc++
ENGINE_LIBS_box3d := -L$(BOX3D_PREFIX)/lib -Wl,-rpath,$(BOX3D_PREFIX)/lib -lbox3d

# Replaces the usual flags, which ask for double precision.
$(ENGINE_OBJECTS)/bullet.o: INCLUDE_FLAGS := -Iinclude -I. $(call package_cflags,bullet)
$(ENGINE_OBJECTS)/box3d.o $(BUILD)/lint/tests/bench/physics/box3d.tidy: \
    INCLUDE_FLAGS += -isystem $(BOX3D_PREFIX)/include -DNDEBUG

$(ENGINE_FOLDER)/drawlane: $(ADDON_LIBRARIES) $(LIBRARY)
$(ENGINE_PROGRAMS): $(ENGINE_FOLDER)/%: $(ENGINE_OBJECTS)/scenes.o $(ENGINE_OBJECTS)/%.o
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(CC) $(ALL_LDFLAGS) $^ $(ENGINE_LIBS_$*) -lm -o $@

# Linked each time, as peers come and go with no file of ours changing. The program of an engine
# that has gone is removed, or the suite would still find it.
.PHONY: bench $(BENCH_PROGRAM) $(ENGINE_PROGRAMS)
$(BENCH_PROGRAM): $(BENCH_OBJECTS) $(SCENE_OBJECTS) $(ADDON_LIBRARIES) $(LIBRARY) | $(ENGINE_PROGRAMS)
	@echo "LD $@"
	@rm -f $(filter-out $(ENGINE_PROGRAMS),$(wildcard $(ENGINE_FOLDER)/*))
	@$(CC) $(ALL_LDFLAGS) $^ $(BENCH_LIBS) $(ADDON_LIBS) $(LIBS) -o $@

bench: $(BENCH_PROGRAM)
	@$(BENCH_RUNNER) $< $(ARGS)
