# Static checks. Each file leaves a stamp, so that a second run looks only at what changed.

STRICT_WARNINGS := -Werror -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion \
    -Wstrict-prototypes -Wmissing-prototypes -Wcast-qual -Wformat=2 -Wundef -Wvla -Wwrite-strings

CODE_FOLDERS := include $(LIBRARY_FOLDERS) demo tests
FORMATTED_FILES := $(foreach pattern,*.c *.h *.cpp *.hpp,$(call files_in,$(CODE_FOLDERS),$(pattern)))
# An adapter can be checked only where its peer is installed, and tests/install only by a prefix.
TIDY_SOURCES := $(filter-out $(ABSENT_ADAPTERS) $(SKIPPED_SOURCES) tests/install/%,\
    $(call files_in,$(CODE_FOLDERS),*.c))
TIDY_STAMPS := $(patsubst %.c,$(BUILD)/lint/%.tidy,$(TIDY_SOURCES))
$(BUILD)/lint/tests/bench/store_flecs.tidy: INCLUDE_FLAGS += -isystem $(FLECS_PREFIX)/include
STRICT_STAMPS := $(patsubst %.c,$(BUILD)/lint/%.strict,\
    $(LIBRARY_SOURCES) $(ADDON_SOURCES) $(DEMO_SOURCES))

.PHONY: lint lint-format lint-folders lint-symbols format
lint: lint-format lint-folders lint-symbols $(STRICT_STAMPS) $(TIDY_STAMPS)

format:
	@clang-format -i $(FORMATTED_FILES)

lint-format:
	@clang-format --dry-run --Werror $(FORMATTED_FILES)

lint-folders:
	@tools/check-includes

lint-symbols: $(LIBRARY) $(ADDON_LIBRARIES)
	@nm --extern-only --defined-only $^ | awk 'NF == 3 && $$3 !~ /^drl_/ \
	    { print "global symbol without the drl_ prefix: " $$3; found = 1 } END { exit found }'

$(BUILD)/lint/%.strict: %.c | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE_FLAGS) $(INCLUDE_FLAGS) $(STRICT_WARNINGS) -O2 -MD -MP -MF $@.d -c $< -o $@

$(BUILD)/lint/%.tidy: %.c .clang-tidy | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	@echo "TIDY $<"
	@$(CC) $(LANGUAGE_FLAGS) $(INCLUDE_FLAGS) -M -MP -MT $@ -MF $@.d $<
	@clang-tidy --quiet $< -- $(LANGUAGE_FLAGS) $(INCLUDE_FLAGS) 2>$@.log || { cat $@.log; exit 1; }
	@touch $@
