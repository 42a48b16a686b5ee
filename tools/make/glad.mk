# The OpenGL loader, with a function table for each context.

GENERATED_HEADERS += $(GENERATED)/glad/gl.h

GL_EXTENSIONS := GL_KHR_debug,GL_ARB_clip_control,GL_EXT_texture_compression_s3tc
GL_EXTENSIONS := $(GL_EXTENSIONS),GL_EXT_texture_sRGB,GL_EXT_texture_filter_anisotropic

# With a guard of its own, a file that also includes another glad gets glad's error, where it would
# silently get the other's table.
$(GENERATED)/glad/gl.h: tools/make/glad.mk
	@echo "GLAD $@"
	@mkdir -p $(@D)
	@glad --quiet --reproducible --api gl:core=4.5 --out-path $(@D)/out \
	    --extensions $(GL_EXTENSIONS) c --mx --header-only
	@sed 's/\bGLAD_GL_H_\b/DRAWLANE_GLAD_GL_H/' $(@D)/out/include/glad/gl.h >$@
