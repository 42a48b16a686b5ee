# Installing, uninstalling, and the source archive.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
# A package's licence, where Debian keeps it and where Fedora and Arch do.
license_of = $(firstword $(wildcard $(foreach name,$(1),\
    $(SHARE)/doc/$(name)/copyright $(SHARE)/licenses/$(name)/LICENSE*)))
# The font is embedded, so its notice must go with the libraries.
DEFAULT_FONT_LICENSE ?= $(or $(call license_of,fonts-dejavu-core dejavu-sans-fonts ttf-dejavu),DejaVu-LICENSE)
# So must those of the code that is compiled in. They are installed where they exist.
NOTICES ?= $(call license_of,libcglm-dev cglm) $(call license_of,libstb-dev stb_image-devel stb) \
    $(call license_of,libvulkan-volk-dev vulkan-volk-devel volk) \
    $(call license_of,python3-glad python3-glad2 glad)

$(DEFAULT_FONT_LICENSE):
	@test -f $@ || { echo "Cannot find the font's licence, $@: set DEFAULT_FONT_LICENSE" >&2; exit 1; }

# Quoted, for the shell.
TO_PREFIX = '$(DESTDIR)$(PREFIX)'
TO_LIBDIR = '$(DESTDIR)$(LIBDIR)'

INSTALLED_SHADERS := $(filter pathways/shaders/%,$(SHADER_INCLUDES))

# Installs a template of tools/package/ at $(2), with its @NAMES@ filled in for the library $(3).
sed_text = $(subst |,\|,$(subst &,\&,$(strip $(1))))
define install_template
sed -e 's|@PREFIX@|$(call sed_text,$(PREFIX))|g' -e 's|@LIBDIR@|$(call sed_text,$(LIBDIR))|g' \
    -e 's|@VERSION@|$(VERSION)|g' -e 's|@SOVERSION@|$(SOVERSION)|g' -e 's|@NAME@|$(3)|g' \
    -e 's|@LIBS@|$(call sed_text,$(call libs_of,$(3)))|g' \
    -e 's|@CGLM_INCLUDEDIR@|$(shell pkg-config --variable=includedir cglm)|g' \
    tools/package/$(1) >$(2) && chmod 644 $(2)
endef

define install_library
install -m 644 $(BUILD)/lib$(1).a $(TO_LIBDIR)
install $(call shared_library,$(1)) $(TO_LIBDIR)
ln -sf lib$(1).so.$(VERSION) $(TO_LIBDIR)/lib$(1).so.$(SOVERSION)
ln -sf lib$(1).so.$(SOVERSION) $(TO_LIBDIR)/lib$(1).so
$(call install_template,$(2).pc.in,$(TO_LIBDIR)/pkgconfig/$(1).pc,$(1))

endef

define install_addon
$(call install_library,drawlane-$(1),addon)
install -m 644 include/drawlane/$(1).h $(TO_PREFIX)/include/drawlane
$(call install_template,addon.cmake.in,$(TO_LIBDIR)/cmake/drawlane/addon-$(1).cmake,drawlane-$(1))

endef

require_absolute = $(if $(filter /%,$(firstword $($(1)))),,$(error $(1) must be an absolute path))
ifneq ($(filter install uninstall,$(MAKECMDGOALS)),)
$(call require_absolute,PREFIX)
$(call require_absolute,LIBDIR)
endif

# Only the system's own cache, and only root may write it.
UPDATE_LOADER_CACHE = $(if $(DESTDIR),,\
    if [ -w /etc/ld.so.cache ] && ldconfig -NXv 2>/dev/null | grep -qF '$(LIBDIR):'; then ldconfig; fi)

.PHONY: install uninstall dist test-install

INSTALLED_BUILDS := $(LIBRARY_NAMES:%=$(BUILD)/lib%.a) $(SHARED_LIBRARIES) $(DEMO_PROGRAM)

install: $(INSTALLED_BUILDS) $(DEFAULT_FONT_LICENSE)
	@echo "INSTALL" $(TO_PREFIX)
	@umask 022 && mkdir -p $(addprefix $(TO_LIBDIR)/,pkgconfig cmake/drawlane) \
	    $(addprefix $(TO_PREFIX)/,bin include/drawlane/detail include/drawlane/glad \
	        share/drawlane/shaders share/doc/drawlane)
	@install $(DEMO_PROGRAM) tools/drawlane-shader $(TO_PREFIX)/bin
	@install -m 644 $(filter-out $(KNOWN_ADDONS:%=include/drawlane/%.h),$(PUBLIC_HEADERS)) \
	    $(TO_PREFIX)/include/drawlane
	@install -m 644 $(DETAIL_HEADERS) $(TO_PREFIX)/include/drawlane/detail
	@install -m 644 $(GENERATED)/glad/gl.h $(TO_PREFIX)/include/drawlane/glad
	@install -m 644 $(INSTALLED_SHADERS) $(TO_PREFIX)/share/drawlane/shaders
	@install -m 644 LICENSE CHANGELOG.md $(TO_PREFIX)/share/doc/drawlane
	@install -m 644 $(DEFAULT_FONT_LICENSE) $(TO_PREFIX)/share/doc/drawlane/LICENSE.font
	@$(foreach notice,$(wildcard $(NOTICES)),install -m 644 $(notice) \
	    $(TO_PREFIX)/share/doc/drawlane/LICENSE.$(notdir $(patsubst %/,%,$(dir $(notice)))) &&) true
	@$(foreach name,drawlane-ecs drawlane,$(call install_library,$(name),$(name)))
	@$(foreach name,$(ADDONS),$(call install_addon,$(name)))
	@$(foreach file,drawlane-config.cmake drawlane-config-version.cmake,\
	    $(call install_template,$(file).in,$(TO_LIBDIR)/cmake/drawlane/$(file),drawlane) &&) true
	@$(UPDATE_LOADER_CACHE)

# Also the add-ons whose dependency has gone since they were installed.
uninstall:
	@echo "UNINSTALL" $(TO_PREFIX)
	@rm -rf $(TO_LIBDIR)/cmake/drawlane \
	    $(addprefix $(TO_PREFIX)/,include/drawlane share/drawlane share/doc/drawlane)
	@rm -f $(addprefix $(TO_PREFIX)/bin/,drawlane-demo drawlane-shader) \
	    $(foreach name,drawlane-ecs drawlane $(KNOWN_ADDONS:%=drawlane-%),\
	        $(TO_LIBDIR)/pkgconfig/$(name).pc \
	        $(addprefix $(TO_LIBDIR)/lib$(name),.a .so .so.$(SOVERSION) .so.$(VERSION)))
	@$(UPDATE_LOADER_CACHE)

DIST_NAME := drawlane-$(VERSION)
DIST_ARCHIVE := build/$(DIST_NAME).tar.gz
DIST_CONTENTS := .ci .clang-format .clang-tidy .gitignore CHANGELOG.md LICENSE Makefile README.md \
    include $(LIBRARY_FOLDERS) demo docs tests tools
# What git tracks, to leave stray files out. An unpacked archive makes itself again without git.
LIST_DIST = $(if $(wildcard .git),git ls-files -z --,find) $(DIST_CONTENTS) \
    $(if $(wildcard .git),,! -type d -print0)

dist:
	@echo "TAR $(DIST_ARCHIVE)"
	@mkdir -p build
	@$(LIST_DIST) >build/dist.list
	@LC_ALL=C sort -z build/dist.list | tar --create --gzip --file $(DIST_ARCHIVE) \
	    --transform 's|^|$(DIST_NAME)/|S' --owner=0 --group=0 --numeric-owner --mode=go=rX \
	    --null --files-from -

test-install: dist
	@tests/install/check-distributions build/scratch/distributions
	@tests/install/check $(DIST_ARCHIVE) build/test-install

# An installed copy of this build, for the checks that use Drawlane from outside.
TEST_PREFIX := $(CURDIR)/$(BUILD)/prefix
.PHONY: test-prefix test-releases
test-prefix: $(INSTALLED_BUILDS)
	@$(MAKE) install PREFIX='$(TEST_PREFIX)' LIBDIR='$(TEST_PREFIX)/lib' DESTDIR=

test-releases: test-prefix
	@tests/release/check '$(TEST_PREFIX)' build/test-releases
