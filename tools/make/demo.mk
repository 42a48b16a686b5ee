# The demo, and a program for each folder or C file in demo/examples.

DEMO_PROGRAM := $(BUILD)/drawlane-demo
EXAMPLE_NAMES := $(sort $(basename $(notdir $(filter-out %.glsl %.h,$(wildcard demo/examples/*)))))
EXAMPLE_PROGRAMS := $(addprefix $(BUILD)/examples/,$(EXAMPLE_NAMES))
SCENE_OBJECTS := $(call objects_of,$(filter-out demo/main.c demo/examples/%,$(DEMO_SOURCES)))

all: $(DEMO_PROGRAM) $(EXAMPLE_PROGRAMS)

$(DEMO_PROGRAM): $(call objects_of,demo/main.c) $(SCENE_OBJECTS)
$(BUILD)/examples/svg_backend: $(SCENE_OBJECTS)
$(BUILD)/examples/ring_shader $(BUILD)/examples/ring_native: \
    $(call objects_of,demo/examples/ring/ring.c demo/examples/ring/scene.c)
$(foreach name,$(EXAMPLE_NAMES),$(eval $(BUILD)/examples/$(name): \
    $(call objects_of,$(wildcard demo/examples/$(name).c demo/examples/$(name)/*.c))))

$(DEMO_PROGRAM) $(EXAMPLE_PROGRAMS): $(ADDON_LIBRARIES) $(LIBRARY)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(CC) $(ALL_LDFLAGS) $(filter %.o,$^) $(ADDON_LIBRARIES) $(LIBRARY) $(ADDON_LIBS) $(LIBS) \
	    -o $@

.PHONY: run
run: $(DEMO_PROGRAM)
	@$< $(ARGS)
