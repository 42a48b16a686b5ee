/* Usage: own_libraries BACKEND. The program's glad, volk and stb, and Drawlane's, leave each other
 * alone. */
#include <drawlane/drawlane.h>

#include "require.h"

#include <glad/gl.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <volk.h>

#define PICTURE "own_libraries.png"

static void draw_red_over_blue(char *program, char *backend) {
    char *arguments[] = {program, "--backend", backend, "--headless",   "--frames",
                         "2",     "--size",    "64x64", "--screenshot", PICTURE};
    drl_app *app =
        drl_app_create(&(drl_app_desc){.argc = DRL_COUNT_OF(arguments), .argv = arguments});
    REQUIRE(app);
    drl_world *world = drl_app_world(app);
    drl_set(world, drl_create(world), drl_camera, .projection = DRL_ORTHOGRAPHIC, .height = 2,
            .background = drl_srgb(0x0000FF));
    const drl_entity lid = drl_create(world);
    drl_set(world, lid, drl_sprite, .size = {{2, 1}}, .tint = drl_srgb(0xFF0000));
    drl_set(world, lid, drl_transform, .position = drl_vec3(0, 0.5f, -1));
    REQUIRE(drl_app_run(app) == 0);
}

int main(int argc, char **argv) {
    REQUIRE(argc == 2);
    REQUIRE(volkInitialize() == VK_SUCCESS);
    /* If Drawlane's writer shared this setting, its picture would be upside down. */
    stbi_flip_vertically_on_write(1);

    draw_red_over_blue(argv[0], argv[1]);
    REQUIRE(vkCreateInstance && !vkGetDeviceProcAddr && !glClear);

    int width;
    int height;
    unsigned char *pixels = stbi_load(PICTURE, &width, &height, NULL, 3);
    REQUIRE(pixels && width == 64 && height == 64);
    const unsigned char *upper = pixels + 3 * (16 * 64 + 32);
    const unsigned char *lower = pixels + 3 * (48 * 64 + 32);
    REQUIRE(upper[0] > upper[2] && lower[2] > lower[0]);
    stbi_image_free(pixels);
    return 0;
}
