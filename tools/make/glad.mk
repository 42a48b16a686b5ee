# The OpenGL loader, with a function table for each context.

GENERATED_HEADERS += $(GENERATED)/glad/gl.h

$(GENERATED)/glad/gl.h: tools/make/glad.mk
	@echo "GLAD $@"
	@mkdir -p $(@D)
	@glad --quiet --reproducible --api gl:core=4.5 --extensions GL_KHR_debug --out-path $(@D)/out \
	    c --mx --header-only
	@mv $(@D)/out/include/glad/gl.h $@
