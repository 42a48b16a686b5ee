# libFuzzer targets for the parsers, under AddressSanitizer and UndefinedBehaviorSanitizer.
#   make fuzz FUZZ_TARGETS='obj mtl' FUZZ_SECONDS=60
# The corpus of each is kept in build/fuzz/corpus/, and an input that fails in build/fuzz/findings/.

FUZZ_NAMES := gltf obj mtl sound scene recording shader texture
FUZZ_TARGETS ?= $(FUZZ_NAMES)
FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang
FUZZ := build/fuzz

ifneq ($(filter-out $(FUZZ_NAMES),$(FUZZ_TARGETS)),)
$(error FUZZ_TARGETS takes any of: $(FUZZ_NAMES))
endif

FUZZ_CFLAGS := -O1 -gline-tables-only -fno-omit-frame-pointer -ffunction-sections -fdata-sections \
    -fsanitize=address,undefined -fno-sanitize-recover=all \
    -fsanitize-ignorelist=tests/fuzz/unchecked.txt
# The parsers and what they load steer the search. The rest is checked too, and is faster unsteered.
FUZZ_STEERING := -fsanitize=fuzzer-no-link -fsanitize-coverage-ignorelist=tests/fuzz/unsteered.txt
FUZZ_STEERED := core/assets/% core/serial/% core/scene/% components/% app/%

fuzz_objects_of = $(patsubst %,$(FUZZ)/objects/%.o,$(basename $(1)))

$(FUZZ)/objects/%.o: %.c tests/fuzz/unchecked.txt tests/fuzz/unsteered.txt
	@mkdir -p $(@D)
	@echo "CC $< (fuzz)"
	@$(FUZZ_CC) $(LANGUAGE_FLAGS) $(INCLUDE_FLAGS) $(FUZZ_CFLAGS) \
	    $(if $(filter $(FUZZ_STEERED),$<),$(FUZZ_STEERING)) -MD -MP -c $< -o $@

$(call fuzz_objects_of,$(DRACO_ADAPTER)): $(DRACO_ADAPTER)
	@mkdir -p $(@D)
	@echo "CXX $< (fuzz)"
	@$(FUZZ_CC) $(ADAPTER_FLAGS) $(FUZZ_CFLAGS) -fno-sanitize=vptr,function -MD -MP -c $< -o $@

$(FUZZ)/objects/core/assets/font/default_font.o: $(DEFAULT_FONT)

# No target opens a device, so none needs a backend, a pathway or a shader.
FUZZ_WORLD_SOURCES := $(ASSET_SOURCES) \
    $(call files_in,core/ecs core/transform core/serial core/scene core/device core/viewport,*.c) \
    $(filter components/%,$(LIBRARY_SOURCES))
FUZZ_INPUT_SOURCES := $(ASSET_SOURCES) $(call files_in,core/ecs app/input,*.c)

$(FUZZ)/libassets.a: $(call fuzz_objects_of,$(ASSET_SOURCES))
$(FUZZ)/libworld.a: $(call fuzz_objects_of,$(FUZZ_WORLD_SOURCES))
$(FUZZ)/libinput.a: $(call fuzz_objects_of,$(FUZZ_INPUT_SOURCES))
$(FUZZ)/lib%.a:
	@rm -f $@
	@$(AR) qcs $@ $^

FUZZ_MUTATOR := $(call fuzz_objects_of,tests/fuzz/mutator.c)
$(addprefix $(FUZZ)/,gltf obj mtl): $(call fuzz_objects_of,tests/fuzz/model.c)
$(addprefix $(FUZZ)/,gltf obj mtl scene): $(FUZZ_MUTATOR) $(FUZZ)/libworld.a
$(FUZZ)/sound $(FUZZ)/shader $(FUZZ)/texture: $(FUZZ)/libassets.a
$(FUZZ)/recording: $(FUZZ_MUTATOR) $(FUZZ)/libinput.a

# The calls by which the library reaches a file go through tests/fuzz/folder.c.
FUZZ_WRAPPED := open stat access opendir realpath fsync

$(addprefix $(FUZZ)/,$(FUZZ_NAMES)): $(FUZZ)/%: \
    $(call fuzz_objects_of,tests/fuzz/%.c tests/fuzz/harness.c tests/fuzz/folder.c)
	@echo "LD $@"
	@$(FUZZ_CC) -pthread -fsanitize=fuzzer,address,undefined -Wl,--gc-sections \
	    $(FUZZ_WRAPPED:%=-Wl,--wrap=%) $(filter %.o,$^) $(filter %.a,$^) \
	    $(call package_libs,$(READER_PACKAGES)) $(OTHER_LIBS) -lm -o $@

.PHONY: fuzz $(FUZZ_NAMES:%=fuzz-%)
fuzz: $(FUZZ_TARGETS:%=fuzz-%)

$(FUZZ_NAMES:%=fuzz-%): fuzz-%: $(FUZZ)/%
	@tests/fuzz/run $< $(FUZZ_SECONDS) $(ARGS)

-include $(call files_in,$(FUZZ)/objects,*.d)
