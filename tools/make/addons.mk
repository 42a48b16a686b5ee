# The add-on libraries. One whose dependency is absent is skipped, with its tests and the game.

KNOWN_ADDONS :=
ADDONS :=
ADDON_LIBRARIES :=
ADDON_SOURCES :=
ADDON_LIBS :=
SKIPPED_SOURCES :=

# Its name, its dependency's name for pkg-config, and the Debian package that has that.
define addon
KNOWN_ADDONS += $(1)
ifeq ($(shell pkg-config --exists $(2) && echo found),found)
ADDONS += $(1)
ADDON_PACKAGE_$(1) := $(2)
ADDON_LIBRARIES += $(BUILD)/libdrawlane-$(1).a
ADDON_SOURCES += $(call files_in,components/$(1),*.c)
ADDON_LIBS += $(call package_libs,$(2))
INCLUDE_FLAGS += $(call package_cflags,$(2))
$(BUILD)/libdrawlane-$(1).a: $(call objects_of,$(call files_in,components/$(1),*.c))
else
$$(info Skipping drawlane-$(1) and the demo's game: pkg-config does not know $(2) ($(3)))
SKIPPED_SOURCES += components/$(1)/% tests/components/$(1)/% demo/scenes/game/% tests/demo/game_%
endif
endef

$(eval $(call addon,physics,ode,libode-dev))
$(eval $(call addon,audio,openal,libopenal-dev))

DEMO_SOURCES := $(filter-out $(SKIPPED_SOURCES),$(DEMO_SOURCES))
ADDON_LIBS := -Wl,--push-state,--as-needed $(ADDON_LIBS) -Wl,--pop-state

all: $(ADDON_LIBRARIES)
