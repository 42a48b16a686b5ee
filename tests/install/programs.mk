# A stranger's makefile: it knows Drawlane only through pkg-config. It is run beside a copy of
# demo/, and of the README's program as hello.c.

EXTENSIONS := hello ring ring_shader ring_native geometry_only
PROGRAMS := $(EXTENSIONS) svg_backend own_window store both_libraries addons own_libraries

.PHONY: all avx2
all: $(PROGRAMS:%=shared/%) $(PROGRAMS:%=static/%)
avx2: $(EXTENSIONS:%=avx2/%)

example = $(wildcard demo/examples/$(1)/*.c)
RING := demo/examples/ring/ring.c demo/examples/ring/scene.c
sources_ring := $(call example,ring)
sources_ring_shader := $(call example,ring_shader) $(RING)
sources_ring_native := $(call example,ring_native) $(RING)
sources_geometry_only := $(call example,geometry_only)
sources_svg_backend := $(call example,svg_backend) demo/art.c demo/orbit.c demo/stage.c \
    $(wildcard demo/scenes/showcase/*.c)
sources_own_window := demo/examples/own_window.c
sources_own_libraries := own_libraries.c own_implementations.c generated/glad/src/gl.c

# Drawlane's libraries, in the order of a static link.
uses_store := drawlane-ecs
uses_both_libraries := drawlane-ecs drawlane
uses_addons := drawlane-physics drawlane-audio drawlane
uses = $(or $(uses_$(@F)),drawlane)

shared/own_window static/own_window: LDLIBS := $(shell pkg-config --libs glfw3)

# The program's own glad is on every path, where <drawlane/opengl.h> must not pick it up.
FLAGS := -Wall -Wextra -Werror -I. -Igenerated -isystem generated/glad/include \
    $(shell pkg-config --cflags drawlane)
objects/demo/%.o: FLAGS += -D_XOPEN_SOURCE=700
objects/own_implementations.o objects/generated/glad/src/gl.o: FLAGS += -w

SHADERS := $(shell find demo -name '*.glsl')
GENERATED := $(patsubst %.glsl,generated/shaders/%.h,$(notdir $(SHADERS))) generated/glad/src/gl.c
vpath %.glsl $(dir $(SHADERS))
.SECONDARY:

generated/shaders/%.h: %.glsl
	mkdir -p $(@D)
	$$(pkg-config --variable=shader_tool drawlane) $< -o $@

generated/glad/src/gl.c:
	glad --quiet --reproducible --api gl:core=3.3 --extensions '' --out-path generated/glad c --loader

objects/%.o: %.c | $(GENERATED)
	mkdir -p $(@D)
	$(CC) -std=c11 $(FLAGS) -c $< -o $@

objects/%.o: %.cpp
	mkdir -p $(@D)
	$(CXX) $(FLAGS) -c $< -o $@

objects-avx2/%.o: %.c | $(GENERATED)
	mkdir -p $(@D)
	$(CC) -std=c11 -O2 -mavx2 $(FLAGS) -c $< -o $@

objects_in = $(addprefix $(1)/,$(addsuffix .o,$(basename $(or $(sources_$(2)),$(2)))))
$(foreach name,$(PROGRAMS),\
    $(eval shared/$(name) static/$(name): $(call objects_in,objects,$(name))) \
    $(eval avx2/$(name): $(call objects_in,objects-avx2,$(name))))

$(PROGRAMS:%=shared/%) $(EXTENSIONS:%=avx2/%):
	mkdir -p $(@D)
	$(CC) $^ $$(pkg-config --libs $(uses)) $(LDLIBS) \
	    -Wl,-rpath,$$(pkg-config --variable=libdir drawlane) -o $@

$(PROGRAMS:%=static/%):
	mkdir -p $(@D)
	$(CC) $^ $(uses:%=-l:lib%.a) -Wl,--as-needed $$(pkg-config --static --libs $(uses)) $(LDLIBS) -o $@
