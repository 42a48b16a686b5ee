/* Loads in the background while the store is in use, and cancels them at every stage. A plain
 * program, as Criterion cannot run under ThreadSanitizer. It writes its files into the folder that
 * it is given. */
#include <drawlane/loading.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char model_text[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"mesh\": 0}], \"meshes\": [{\"primitives\":"
    " [{\"attributes\": {\"POSITION\": 0}, \"material\": 0}]}], \"accessors\": [{\"count\": 3000,"
    " \"componentType\": 5126, \"type\": \"VEC3\"}], \"textures\": [{\"source\": 0}], \"images\":"
    " [{\"uri\": \"image.png\"}], \"materials\": [{\"emissiveTexture\": {\"index\": 0}}]}";

static void require(bool condition, const char *expectation) {
    if (!condition) {
        fprintf(stderr, "expected that %s (last error: %s)\n", expectation, drl_error_message());
        exit(1);
    }
}

static void write_files(void) {
    static const uint8_t pixels[32 * 32 * 4];
    FILE *file = fopen("model.gltf", "w");
    require(file && fputs(model_text, file) >= 0 && fclose(file) == 0, "the model is written");
    require(drl_png_save("image.png", 32, 32, pixels) == DRL_OK, "the image is written");
}

static void run_round(unsigned delay) {
    drl_assets *assets = drl_assets_create();
    const drl_loading cancelled = drl_model_load_start(assets, "model.gltf");
    const drl_loading missing = drl_texture_load_start(assets, "absent.png", DRL_FORMAT_SRGBA8);
    const drl_loading kept = drl_model_load_start(assets, "model.gltf");
    usleep(delay);
    require(drl_loading_cancel(assets, cancelled) == DRL_OK, "a load can be cancelled");

    /* Both threads now parse and decode at once. */
    const drl_model own = drl_model_load(assets, "model.gltf");
    require(drl_model_reload(assets, own) == DRL_OK, "the caller can load meanwhile");
    require(drl_model_release(assets, own) == DRL_OK, "and release");
    for (float before = 0; delay % 3 && !drl_loading_is_done(assets, kept); usleep(20)) {
        const float progress = drl_loading_progress(assets, kept);
        require(progress >= before && progress <= 1, "progress only rises");
        before = progress;
    }
    const drl_model_data *model = drl_model_get(assets, drl_model_load_finish(assets, kept));
    require(model && drl_mesh_get(assets, model->nodes[0].mesh)->parts[0].vertex_count == 3000,
            "the model arrives whole");
    require(!drl_texture_load_finish(assets, missing).generation &&
                drl_error_code() == DRL_ERROR_NOT_FOUND,
            "a failure crosses over");

    require(drl_texture_load_start(assets, "image.png", DRL_FORMAT_RGBA8).generation != 0,
            "a load is left running");
    usleep(delay / 4);
    drl_assets_destroy(assets);
}

int main(int argc, char **argv) {
    require(argc == 2 && chdir(argv[1]) == 0, "a folder is given");
    write_files();
    for (unsigned round = 0; round < 60; round++) {
        run_round(round * 50);
    }
    puts("threads: loads finish, fail and are cancelled in the background");
    return 0;
}
