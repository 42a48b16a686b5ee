# Builds a release's own demo and examples, and the program in its README, against the Drawlane
# that pkg-config finds. It is run in a copy of that release's tree. The programs go to bin/.

MAKEFLAGS += --no-builtin-rules

EXAMPLES := $(sort $(basename $(notdir $(wildcard demo/examples/*))))
SCENES := $(filter-out demo/main.c demo/examples/%,$(shell find demo -name '*.c'))
SHADERS := $(shell find demo -name '*.glsl')
SHADER_HEADERS := $(patsubst %.glsl,shaders/%.h,$(notdir $(SHADERS)))
PACKAGES := drawlane-physics drawlane-audio drawlane glfw3
# A release may append enumerators, which an older program's switch cannot name, and members, which
# its positional initialisers leave out.
COMPILE_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -Wall -Wextra -Wno-switch \
    -Wno-missing-field-initializers -Werror -I. $(shell pkg-config --cflags $(PACKAGES))
LINK_FLAGS := -Wl,--as-needed $(shell pkg-config --libs $(PACKAGES)) \
    -Wl,-rpath,$(shell pkg-config --variable=libdir drawlane)
PROGRAMS := $(addprefix bin/,drawlane-demo readme $(EXAMPLES))

.PHONY: all
all: $(PROGRAMS)

bin/drawlane-demo: demo/main.o $(SCENES:.c=.o)
bin/readme: readme.o
bin/own_window: $(dir $(lastword $(MAKEFILE_LIST)))fixed_clock.c
bin/svg_backend: $(SCENES:.c=.o)
bin/ring_shader bin/ring_native: demo/examples/ring/ring.o demo/examples/ring/scene.o
$(foreach name,$(EXAMPLES),$(eval bin/$(name): \
    $(patsubst %.c,%.o,$(wildcard demo/examples/$(name).c demo/examples/$(name)/*.c))))

$(PROGRAMS):
	mkdir -p bin
	$(CC) $^ $(LINK_FLAGS) -o $@

%.o: %.c | $(SHADER_HEADERS)
	$(CC) $(COMPILE_FLAGS) -c $< -o $@

readme.c: README.md
	awk '/^```/ && is_inside { exit } is_inside; /^```c$$/ { is_inside = 1 }' $< >$@

.SECONDARY:
vpath %.glsl $(dir $(SHADERS))
shaders/%.h: %.glsl
	mkdir -p shaders
	$$(pkg-config --variable=shader_tool drawlane) $< -o $@
