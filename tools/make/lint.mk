# Static checks. Each file leaves a stamp, so that a second run looks only at what changed.

CODE_FOLDERS := include $(LIBRARY_FOLDERS) demo tests
FORMATTED_FILES := $(foreach pattern,*.c *.h *.cpp *.hpp,$(call files_in,$(CODE_FOLDERS),$(pattern)))
# An adapter can be checked only where its peer is installed, and tests/install only by a prefix.
TIDY_SOURCES := $(filter-out $(ABSENT_ADAPTERS) $(SKIPPED_SOURCES) tests/install/%,\
    $(call files_in,$(CODE_FOLDERS),*.c))
TIDY_STAMPS := $(patsubst %.c,$(BUILD)/lint/%.tidy,$(TIDY_SOURCES))
TIDY_STAMPS += $(if $(HAS_IMGUI),$(BUILD)/lint/$(IMGUI_SOURCE:.cpp=.tidy))
ADAPTER_STAMPS := $(patsubst %.cpp,$(BUILD)/lint/%.tidy,$(filter %.cpp,$(LIBRARY_SOURCES) $(ADDON_SOURCES)))
TIDY_STAMPS += $(ADAPTER_STAMPS)
$(BUILD)/lint/tests/bench/store_flecs.tidy: INCLUDE_FLAGS += -isystem $(FLECS_PREFIX)/include
STRICT_STAMPS := $(patsubst %.c,$(BUILD)/lint/%.strict,\
    $(LIBRARY_SOURCES) $(ADDON_SOURCES) $(DEMO_SOURCES))

.PHONY: lint lint-format lint-folders lint-cycles lint-checks lint-symbols format
lint: lint-format lint-folders lint-cycles lint-checks lint-symbols $(STRICT_STAMPS) $(TIDY_STAMPS)

format:
	@clang-format -i $(FORMATTED_FILES)

lint-format:
	@clang-format --dry-run --Werror $(FORMATTED_FILES)

lint-folders:
	@tools/check-includes

lint-cycles: $(LIBRARY_OBJECTS)
	@tools/check-cycles $(BUILD)/obj $^

# Shows that the two checks above can fail.
lint-checks:
	@tests/lint/check $(BUILD)/scratch/lint $(CC)

lint-symbols: $(LIBRARY) $(ADDON_LIBRARIES)
	@nm --extern-only --defined-only $^ | awk 'NF == 3 && $$3 !~ /^drl_/ \
	    { print "global symbol without the drl_ prefix: " $$3; found = 1 } END { exit found }'

# The same command as in a build with STRICT=1, so that ccache compiles each file once for both.
$(BUILD)/lint/%.strict: %.c | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(ALL_CFLAGS) $(call position_flags_for,$<) $(STRICT_WARNINGS) \
	    -MD -MP -MF $@.d -c $< -o $@

# ccache's depend mode hashes the source and its headers whole, with their NOLINT comments.
TIDY_SETTINGS := .clang-tidy demo/.clang-tidy tests/.clang-tidy tools/tidy
TIDY := CCACHE_DEPEND=1 CCACHE_NOHASHDIR=1 CCACHE_COMPILERCHECK='clang-tidy --version' \
    CCACHE_EXTRAFILES=$(subst $() ,:,$(TIDY_SETTINGS)) ccache tools/tidy

$(BUILD)/lint/%.tidy: %.c $(TIDY_SETTINGS) | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	@echo "TIDY $<"
	@$(TIDY) $(LANGUAGE_FLAGS) $(INCLUDE_FLAGS) -MD -MP -MF $@.d -c $< -o $@

$(BUILD)/lint/$(IMGUI_SOURCE:.cpp=.tidy): $(IMGUI_SOURCE) $(TIDY_SETTINGS) | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	@echo "TIDY $<"
	@$(TIDY) $(IMGUI_FLAGS) -MD -MP -MF $@.d -c $< -o $@

$(ADAPTER_STAMPS): $(BUILD)/lint/%.tidy: %.cpp $(TIDY_SETTINGS)
	@mkdir -p $(@D)
	@echo "TIDY $<"
	@$(TIDY) $(ADAPTER_FLAGS) -MD -MP -MF $@.d -c $< -o $@
