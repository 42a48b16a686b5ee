# The demo, and a program for each folder or C file in demo/examples.

DEMO_PROGRAM := $(BUILD)/drawlane-demo
EXAMPLE_NAMES := $(sort $(basename $(notdir $(filter-out %.glsl %.h,$(wildcard demo/examples/*)))))

# One example uses Dear ImGui, and so is C++. Where ImGui or a C++ compiler is absent, that example
# is skipped, with its tests.
IMGUI_SOURCE := demo/examples/imgui/main.cpp
HAS_IMGUI := $(and $(call has_package,imgui),$(shell command -v $(firstword $(CXX))))
IMGUI_FLAGS = -std=c++20 $(INCLUDE_FLAGS) $(call package_cflags,imgui)
ifeq ($(HAS_IMGUI),)
EXAMPLE_NAMES := $(filter-out imgui,$(EXAMPLE_NAMES))
SKIPPED_SOURCES += tests/demo/imgui_%
$(if $(filter test,$(MAKECMDGOALS)),$(info Skipping the imgui example: it needs libimgui-dev and g++))
endif

# One example needs the physics add-on, and is skipped with it.
ifeq ($(filter physics,$(ADDONS)),)
EXAMPLE_NAMES := $(filter-out third_person,$(EXAMPLE_NAMES))
SKIPPED_SOURCES += demo/examples/third_person/% tests/demo/third_person_%
DEMO_SOURCES := $(filter-out $(SKIPPED_SOURCES),$(DEMO_SOURCES))
endif

EXAMPLE_PROGRAMS := $(addprefix $(BUILD)/examples/,$(EXAMPLE_NAMES))
SCENE_OBJECTS := $(call objects_of,$(filter-out demo/main.c demo/examples/%,$(DEMO_SOURCES)))

all: $(DEMO_PROGRAM) $(EXAMPLE_PROGRAMS)

$(DEMO_PROGRAM): $(call objects_of,demo/main.c) $(SCENE_OBJECTS)
$(BUILD)/examples/svg_backend: $(SCENE_OBJECTS)
$(BUILD)/examples/ring_shader $(BUILD)/examples/ring_native: \
    $(call objects_of,demo/examples/ring/ring.c demo/examples/ring/scene.c)
$(foreach name,$(EXAMPLE_NAMES),$(eval $(BUILD)/examples/$(name): \
    $(call objects_of,$(wildcard demo/examples/$(name).c demo/examples/$(name)/*.c))))

$(BUILD)/examples/imgui: $(BUILD)/obj/$(IMGUI_SOURCE:.cpp=.o)
$(BUILD)/examples/imgui: private LIBS += $(call package_libs,imgui) -lstdc++
$(BUILD)/obj/$(IMGUI_SOURCE:.cpp=.o): $(IMGUI_SOURCE) | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	@echo "CXX $<"
	@$(CXX) $(IMGUI_FLAGS) -Wall -Wextra $(filter-out %-prototypes,$(call warnings_for,$<)) \
	    -Wno-missing-field-initializers $(SANITIZE_FLAGS) $(CPPFLAGS) $(CFLAGS) -MD -MP -c $< -o $@

$(DEMO_PROGRAM) $(EXAMPLE_PROGRAMS): $(ADDON_LIBRARIES) $(LIBRARY)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(CC) $(ALL_LDFLAGS) $(filter %.o,$^) $(ADDON_LIBRARIES) $(LIBRARY) $(ADDON_LIBS) $(LIBS) \
	    -o $@

.PHONY: run
run: $(DEMO_PROGRAM)
	@$< $(ARGS)
