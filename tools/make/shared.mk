# The shared libraries. The store has state for the whole process, so libdrawlane.so links
# libdrawlane-ecs.so and holds no copy of it.

VERSION := $(shell sed -n 's/.*define DRL_VERSION "\(.*\)"/\1/p' include/drawlane/api.h)
# Rises with any change to a layout: of a public struct, or of what detail/ shows to inline code.
SOVERSION := 1

LIBRARY_NAMES := drawlane-ecs drawlane $(addprefix drawlane-,$(ADDONS))
PUBLIC_HEADERS := $(wildcard include/drawlane/*.h)
DETAIL_HEADERS := $(wildcard include/drawlane/detail/*.h)

shared_library = $(patsubst %,$(BUILD)/shared/lib%.so.$(VERSION),$(1))
SHARED_LIBRARIES := $(call shared_library,$(LIBRARY_NAMES))
LIBRARY_OBJECTS := $(call objects_of,$(LIBRARY_SOURCES) $(ADDON_SOURCES))

all: $(SHARED_LIBRARIES)

# An object that was made with other flags may not be fit for a shared library.
$(LIBRARY_OBJECTS): tools/make/config.mk

$(call shared_library,drawlane-ecs): $(call objects_of,$(ECS_SOURCES))
$(call shared_library,drawlane): $(call shared_library,drawlane-ecs) \
    $(call objects_of,$(filter-out $(ECS_SOURCES),$(LIBRARY_SOURCES)))
$(foreach name,$(ADDONS),$(eval $(call shared_library,drawlane-$(name)): \
    $(call shared_library,drawlane drawlane-ecs) \
    $(call objects_of,$(filter components/$(name)/%,$(ADDON_SOURCES)))))

# What each library links beside Drawlane's own, as pkg-config names it.
packages_of = $(if $(filter drawlane,$(1)),$(PACKAGES),$(ADDON_PACKAGE_$(1:drawlane-%=%)))
libs_of = $(call package_libs,$(call packages_of,$(1))) \
    $(if $(filter drawlane,$(1)),$(OTHER_LIBS) -ldl) $(ADDON_RUNTIME_$(1:drawlane-%=%)) \
    $(if $(filter-out drawlane-ecs,$(1)),-lm)

$(BUILD)/shared/public.i: $(PUBLIC_HEADERS) $(DETAIL_HEADERS) | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE_FLAGS) $(INCLUDE_FLAGS) $(addprefix -include ,$(PUBLIC_HEADERS)) \
	    -E -P -x c /dev/null -o $@

# Only functions bind within the library: a program may hold the one copy of a drl_type.
$(SHARED_LIBRARIES): $(BUILD)/shared/lib%.so.$(VERSION): \
    $(BUILD)/shared/public.i tools/package/list-exports tools/make/shared.mk | $(LIBRARY_OBJECTS)
	@echo "LD $@"
	@tools/package/list-exports $(SOVERSION) $(VERSION) $< '$(filter %.o,$^)' \
	    '$(filter-out $^,$(LIBRARY_OBJECTS))' >$@.map
	@$(CC) -shared $(ALL_LDFLAGS) -Wl,-soname,lib$*.so.$(SOVERSION) -Wl,--version-script,$@.map \
	    -Wl,-Bsymbolic-functions -Wl,-rpath,'$$ORIGIN' $(if $(SANITIZE),,-Wl$(comma)--no-undefined) \
	    $(filter %.o,$^) $(filter $(SHARED_LIBRARIES),$^) -Wl,--as-needed $(call libs_of,$*) -o $@
