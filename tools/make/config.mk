# Compilers, flags and source lists. Each set of sanitizers builds into a folder of its own.

SANITIZE ?=
comma := ,
BUILD := build$(if $(SANITIZE),/$(subst $(comma),-,$(SANITIZE)))
GENERATED := build/generated

# A sanitizer's report needs only line numbers, which are quicker to write and to read.
CFLAGS ?= $(if $(SANITIZE),-O1 -g1,-O3 -g)
SANITIZE_FLAGS := $(if $(SANITIZE),\
    -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)

# As system headers, so that the warnings below are about our code alone.
package_cflags = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(1) 2>/dev/null))
package_libs = $(shell pkg-config --libs $(1) 2>/dev/null)

has_package = $(shell pkg-config --exists $(1) && echo yes)

# Without libwebp, loading a WebP image is an error that names the package.
WEBP ?= $(call has_package,libwebp)
# Likewise without libdraco, or a C++ compiler for its adapter.
DRACO ?= $(and $(call has_package,draco),$(shell command -v $(firstword $(CXX))),yes)
READER_PACKAGES := jansson sndfile libzstd zlib $(if $(WEBP),libwebp) $(if $(DRACO),draco)
PACKAGES := $(READER_PACKAGES) glfw3 wayland-client
# The libraries that pkg-config does not know.
OTHER_LIBS := -lmeshoptimizer $(if $(DRACO),-lstdc++)
LANGUAGE_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -pthread \
    -DDRL_HAS_WEBP=$(if $(WEBP),1,0)
INCLUDE_FLAGS := -Iinclude -I. -isystem $(GENERATED) $(call package_cflags,$(PACKAGES))
ALL_CFLAGS = $(LANGUAGE_FLAGS) $(INCLUDE_FLAGS) -Wall -Wextra $(SANITIZE_FLAGS) $(CPPFLAGS) $(CFLAGS)
ALL_LDFLAGS = -pthread $(SANITIZE_FLAGS) $(LDFLAGS)
LIBS := $(call package_libs,$(PACKAGES)) $(OTHER_LIBS) -ldl -lm

# `make lint` holds all code but the tests to these warnings, as does a build with STRICT=1.
STRICT_WARNINGS := -Werror -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion \
    -Wstrict-prototypes -Wmissing-prototypes -Wcast-qual -Wformat=2 -Wundef -Wvla -Wwrite-strings

# One set of objects serves the static and the shared libraries. The second flag keeps inlining and
# direct calls; a static link turns the indirect reads of data and thread-locals into direct ones.
POSITION_FLAGS := -fPIC -fno-semantic-interposition

files_in = $(sort $(shell find $(1) -name '$(2)' 2>/dev/null))
objects_of = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(1)))

DRACO_ADAPTER := core/assets/formats/draco/decoder.cpp
DRACO_ABSENT := core/assets/formats/draco/absent.c
sources_in = $(patsubst $(DRACO_ABSENT),$(if $(DRACO),$(DRACO_ADAPTER),$(DRACO_ABSENT)),\
    $(call files_in,$(1),*.c))

LIBRARY_FOLDERS := core components backends pathways app
position_flags_for = $(if $(filter $(addsuffix /%,$(LIBRARY_FOLDERS)),$(1)),$(POSITION_FLAGS))
LIBRARY_SOURCES := $(filter-out components/physics/% components/audio/%,\
    $(call sources_in,$(LIBRARY_FOLDERS)))
ECS_SOURCES := $(call files_in,core/base core/ecs,*.c) core/platform/system.c core/platform/thread.c
ASSET_SOURCES := $(call sources_in,core/platform core/base core/math core/assets)
DEMO_SOURCES := $(call files_in,demo,*.c)

# What must exist before any C file is compiled. Fragments that generate code add to it.
GENERATED_HEADERS :=
