# The libraries.

LIBRARY := $(BUILD)/libdrawlane.a
ECS_LIBRARY := $(BUILD)/libdrawlane-ecs.a

all: $(LIBRARY) $(ECS_LIBRARY)

$(foreach folder,$(LIBRARY_FOLDERS),$(BUILD)/obj/$(folder)/%.o): ALL_CFLAGS += $(POSITION_FLAGS)

# A loader.c compiles in volk or glad. Their symbols are made local, so that a program can have
# its own copy.
$(BUILD)/obj/%.o: %.c | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(ALL_CFLAGS) -MD -MP -c $< -o $@
	@$(if $(filter backends/%/loader.c,$<),objcopy --wildcard --keep-global-symbol='drl_*' $@)

# Any TrueType file can be the default font.
DEFAULT_FONT ?= /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
LANGUAGE_FLAGS += -DDRL_DEFAULT_FONT_PATH='"$(DEFAULT_FONT)"'
$(BUILD)/obj/core/assets/default_font.o: $(DEFAULT_FONT)

$(LIBRARY): $(call objects_of,$(LIBRARY_SOURCES))
$(ECS_LIBRARY): $(call objects_of,$(ECS_SOURCES))

# Members from different folders share names, which `ar r` would take for replacements.
$(BUILD)/%.a:
	@echo "AR $@"
	@rm -f $@
	@$(AR) qcs $@ $^
