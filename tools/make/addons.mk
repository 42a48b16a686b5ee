# The add-on libraries. One whose dependency is absent is skipped, with its tests and the game.

KNOWN_ADDONS :=
ADDONS :=
ADDON_LIBRARIES :=
ADDON_SOURCES :=
ADDON_LIBS :=
SKIPPED_SOURCES :=

addon_sources = $(call files_in,components/$(1),*.c) $(call files_in,components/$(1),*.cpp)

# What an add-on links beside its package.
ADDON_RUNTIME_physics := -lstdc++

# The add-on's name; its dependency's name for pkg-config, or nothing if that is absent; and the
# dependency's description, for the message.
define addon
KNOWN_ADDONS += $(1)
ifneq ($(2),)
ADDONS += $(1)
ADDON_PACKAGE_$(1) := $(2)
ADDON_LIBRARIES += $(BUILD)/libdrawlane-$(1).a
ADDON_SOURCES += $(call addon_sources,$(1))
ADDON_LIBS += $(call package_libs,$(2)) $(ADDON_RUNTIME_$(1))
INCLUDE_FLAGS += $(call package_cflags,$(2))
$(BUILD)/libdrawlane-$(1).a: $(call objects_of,$(call addon_sources,$(1)))
else
$$(info Skipping drawlane-$(1) and the demo's game: pkg-config finds no $(3))
SKIPPED_SOURCES += components/$(1)/% tests/components/$(1)/% demo/scenes/game/% tests/demo/game_%
endif
endef

# Physics needs Bullet in double precision. Debian calls that `bullet-float64`; a build from source
# with USE_DOUBLE_PRECISION calls it `bullet`.
is_double_bullet = $(and $(call has_package,$(1)), \
    $(findstring BT_USE_DOUBLE_PRECISION,$(call package_cflags,$(1))))
BULLET_PACKAGE := $(firstword $(foreach name,bullet-float64 bullet,$(if $(call is_double_bullet,$(name)),$(name))))
OPENAL_PACKAGE := $(if $(call has_package,openal),openal)

$(eval $(call addon,physics,$(BULLET_PACKAGE),Bullet in double precision (libbullet-dev)))
$(eval $(call addon,audio,$(OPENAL_PACKAGE),OpenAL (libopenal-dev)))

DEMO_SOURCES := $(filter-out $(SKIPPED_SOURCES),$(DEMO_SOURCES))
ADDON_LIBS := -Wl,--push-state,--as-needed $(ADDON_LIBS) -Wl,--pop-state

all: $(ADDON_LIBRARIES)
