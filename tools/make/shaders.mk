# Each GLSL file that names its stages becomes <shaders/NAME.h>. The others are only included.

SHADER_FILES := $(call files_in,pathways demo tests,*.glsl)
SHADER_PROGRAMS := $(shell grep -l 'pragma stages' $(SHADER_FILES))
SHADER_INCLUDES := $(filter-out $(SHADER_PROGRAMS),$(SHADER_FILES))

GENERATED_HEADERS += $(patsubst %.glsl,$(GENERATED)/shaders/%.h,$(notdir $(SHADER_PROGRAMS)))

vpath %.glsl $(sort $(dir $(SHADER_PROGRAMS)))

$(GENERATED)/shaders/%.h: %.glsl $(SHADER_INCLUDES) tools/drawlane-shader
	@mkdir -p $(@D)
	@echo "GLSL $<"
	@tools/drawlane-shader $< -o $@
