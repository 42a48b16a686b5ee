# The libraries.

LIBRARY := $(BUILD)/libdrawlane.a
ECS_LIBRARY := $(BUILD)/libdrawlane-ecs.a

all: $(LIBRARY) $(ECS_LIBRARY)

# Checked before anything is compiled, since the compiler would name only a missing header.
.PHONY: required-packages
required-packages:
	@pkg-config --print-errors --short-errors --exists cglm $(PACKAGES) || \
	    { echo "Install the packages above. On Debian or Ubuntu: make deps" >&2; exit 1; }
	@$(CC) $(CPPFLAGS) -include meshoptimizer.h -fsyntax-only -x c /dev/null 2>/dev/null || \
	    { echo "Install meshoptimizer. On Debian or Ubuntu: make deps" >&2; exit 1; }
$(call objects_of,$(filter-out $(ECS_SOURCES),$(LIBRARY_SOURCES))): | required-packages

# Sanitizers make gcc warn of faults that are not there.
warnings_for = $(if $(STRICT),$(if $(SANITIZE)$(filter tests/%,$(1)),,$(STRICT_WARNINGS)))

# A loader.c compiles in volk or glad. Their symbols are made local, so that a program can have
# its own copy.
$(BUILD)/obj/%.o: %.c | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(ALL_CFLAGS) $(call position_flags_for,$<) $(call warnings_for,$<) \
	    -MD -MP -MF $(@:.o=.d) -c $< -o $@
	@$(if $(filter backends/%/loader.c,$<),objcopy --wildcard --keep-global-symbol='drl_*' $@)

# The templates that a C++ adapter instantiates become local symbols, so that every global one starts
# with drl_. They must first leave their groups, which the linker would merge with a program's own.
ADAPTER_FLAGS = -std=c++17 -fno-rtti $(INCLUDE_FLAGS)
ADAPTERS := $(DRACO_ADAPTER) $(call files_in,components,*.cpp)
# gcc makes the static variables of inline functions "unique" symbols, which objcopy leaves global.
# clang has neither the habit nor the flag.
NO_UNIQUE_SYMBOLS = $(shell $(CXX) -fno-gnu-unique -E -x c++ /dev/null >/dev/null 2>&1 && echo -fno-gnu-unique)
$(call objects_of,$(ADAPTERS)): $(BUILD)/obj/%.o: %.cpp tools/make/library.mk
	@mkdir -p $(@D)
	@echo "CXX $<"
	@$(CXX) $(ADAPTER_FLAGS) -Wall -Wextra $(filter-out %-prototypes,$(call warnings_for,$<)) \
	    $(SANITIZE_FLAGS) $(if $(SANITIZE),-fno-sanitize=vptr) $(POSITION_FLAGS) $(CPPFLAGS) $(CFLAGS) \
	    $(NO_UNIQUE_SYMBOLS) -MD -MP -c $< -o $@
	@objcopy --remove-section=.group --wildcard --keep-global-symbol='drl_*' $@

# The stamp's name changes with WEBP and DRACO, so installing either library later rebuilds the
# code that uses it.
DECODERS_STAMP := $(BUILD)/obj/decoders$(if $(WEBP),-webp)$(if $(DRACO),-draco).stamp
$(call objects_of,$(shell grep -rl --include='*.c' DRL_HAS_WEBP core tests) $(DRACO_ADAPTER) \
    $(DRACO_ABSENT)): $(DECODERS_STAMP)
$(DECODERS_STAMP):
	@mkdir -p $(@D)
	@rm -f $(@D)/decoders*.stamp
	@touch $@

# Any TrueType file can be the default font. Each distribution has its own folder for DejaVu Sans.
SHARE ?= /usr/share
DEFAULT_FONT ?= $(firstword $(wildcard \
    $(addsuffix /DejaVuSans.ttf,$(SHARE)/fonts/*/* $(SHARE)/fonts/*)) DejaVuSans.ttf)
LANGUAGE_FLAGS += -DDRL_DEFAULT_FONT_PATH='"$(DEFAULT_FONT)"'
$(BUILD)/obj/core/assets/font/default_font.o: $(DEFAULT_FONT)

$(DEFAULT_FONT):
	@test -f $@ || { echo "Cannot find $@: install DejaVu Sans, or set DEFAULT_FONT" >&2; exit 1; }

$(LIBRARY): $(call objects_of,$(LIBRARY_SOURCES))
$(ECS_LIBRARY): $(call objects_of,$(ECS_SOURCES))

# Members from different folders share names, which `ar r` would take for replacements.
$(BUILD)/%.a:
	@echo "AR $@"
	@rm -f $@
	@$(AR) qcs $@ $^
