/* Dear ImGui as a kind with one pathway. A click on the panel goes to ImGui alone, and a click
 * anywhere else goes to the game, which paints the cube. */
#include <drawlane/drawlane.h>

#include <imgui.h>
#include <shaders/imgui.h>

static drl_entity cube;
static drl_entity eye;
static bool is_button_down;

/* Passes on the mouse alone, as the panel has no text field. */
static bool take_mouse(const drl_input_event *event, void *) {
    ImGuiIO &io = ImGui::GetIO();
    const bool is_button = event->type == DRL_INPUT_CONTROL && event->control == DRL_MOUSE_LEFT;
    if (is_button) {
        is_button_down = event->value > 0;
        io.MouseDown[0] |= is_button_down; /* a release waits until a frame has seen the press */
    } else if (event->type == DRL_INPUT_MOUSE) {
        io.MousePos = ImVec2(event->position.raw[0], event->position.raw[1]);
    }
    return io.WantCaptureMouse && (is_button || event->type == DRL_INPUT_MOUSE);
}

static void describe(const void *font, drl_proxy *proxy, void *) {
    proxy->look = {.texture = {*static_cast<const drl_texture *>(font)},
                   .blend = DRL_BLEND_ALPHA,
                   .is_on_screen = true,
                   .is_over_cameras = true};
    proxy->bounds.radius = 1e6f; /* pixels: enough to cover any screen */
}

static drl_result submit(drl_device *device, const ImDrawList &list, drl_packet packet) {
    const auto upload = [device](const auto &array, drl_slice *slice) {
        return device->packets->stream(device, array.Data, size_t(array.size_in_bytes()), slice);
    };
    drl_slice vertices = {};
    drl_result result = upload(list.VtxBuffer, &vertices);
    result = result == DRL_OK ? upload(list.IdxBuffer, &packet.indices) : result;
    const auto interleave = [&](drl_stream stream, drl_vertex_format format, size_t offset) {
        packet.streams[stream] = {vertices.buffer, vertices.offset + offset};
        packet.layouts[stream] = {format, sizeof(ImDrawVert)};
    };
    interleave(DRL_STREAM_POSITION, DRL_VERTEX_FLOAT2, offsetof(ImDrawVert, pos));
    interleave(DRL_STREAM_UV, DRL_VERTEX_FLOAT2, offsetof(ImDrawVert, uv));
    interleave(DRL_STREAM_COLOR, DRL_VERTEX_UNORM8X4, offsetof(ImDrawVert, col));
    packet.vertex_count = uint32_t(list.VtxBuffer.Size);
    packet.has_short_indices = sizeof(ImDrawIdx) == 2;
    for (const ImDrawCmd &command : list.CmdBuffer) {
        const auto [left, top, right, bottom] = command.ClipRect;
        if (result == DRL_OK && right - left >= 1 && bottom - top >= 1) {
            packet.scissor = {uint32_t(left), uint32_t(top), uint32_t(right - left),
                              uint32_t(bottom - top)};
            packet.range = {command.IdxOffset, command.ElemCount};
            result = device->packets->submit(device, &packet);
        }
    }
    return result;
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    drl_packet packet = drl_packet_start(pass, &batch->look);
    drl_programs *programs = static_cast<drl_programs *>(context->state);
    drl_result result = drl_programs_get(context->device, programs, &imgui_code, &packet.program);
    const ImDrawData *data = ImGui::GetDrawData();
    for (int i = 0; data && i < data->CmdListsCount && result == DRL_OK; i++) {
        result = submit(context->device, *data->CmdLists[i], packet);
    }
    return result;
}

static void stop(const drl_pathway_context *context) {
    drl_programs_drop(context->device, static_cast<drl_programs *>(context->state));
}

static void add_gui(drl_app *app) {
    ImGui::GetIO().IniFilename = nullptr;
    unsigned char *pixels = nullptr;
    int width = 0;
    int height = 0;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    const drl_texture_desc atlas = {
        .width = uint32_t(width), .height = uint32_t(height), .pixels = pixels, .no_mipmaps = true};
    const drl_texture font = drl_texture_create(drl_app_assets(app), &atlas);
    /* The component is the font's texture. */
    static drl_type gui = {
        .name = "gui", .size = sizeof(font), .alignment = alignof(drl_texture), .is_unsaved = true};
    const drl_kind_desc kind = {.component = &gui, .describe = describe};
    const drl_pathway_desc pathway = {.name = "gui.imgui",
                                      .kind = drl_kind_add(drl_app_viewport(app), &kind),
                                      .needs = DRL_CAN_RUN_PACKETS,
                                      .state_size = sizeof(drl_programs),
                                      .stop = stop,
                                      .draw = draw};
    drl_pathway_add(drl_app_viewport(app), &pathway);
    drl_put_untyped(drl_app_world(app), drl_create(drl_app_world(app)), &gui, &font);
    drl_app_set_input_filter(app, take_mouse, nullptr);
}

static void play(drl_span *, const drl_tick *tick) {
    static bool is_night;
    static bool is_painted;
    const drl_input *input = static_cast<drl_input *>(tick->user);
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize =
        ImVec2(float(drl_mouse_area(input).width), float(drl_mouse_area(input).height));
    io.DeltaTime = tick->real_dt > 0 ? tick->real_dt : 1e-6f; /* ImGui asserts that time passes */
    ImGui::NewFrame();
    ImGui::SetNextWindowPos(ImVec2(10, 10), ImGuiCond_Once);
    ImGui::SetNextWindowSize(ImVec2(170, 110), ImGuiCond_Once);
    ImGui::Begin("Dear ImGui");
    ImGui::Checkbox("Night", &is_night);
    ImGui::SliderFloat("Height", &drl_edit(tick->world, cube, drl_transform)->position.raw[1], -2,
                       2);
    ImGui::TextUnformatted("Click the scene to\npaint the cube.");
    ImGui::End();
    ImGui::Render();
    io.MouseDown[0] = is_button_down;
    is_painted ^= drl_input_pressed(input, DRL_MOUSE_LEFT);
    drl_edit(tick->world, cube, drl_static_mesh)->tint = drl_srgb(is_painted ? 0x30C060 : 0xFF8800);
    drl_edit(tick->world, eye, drl_camera)->background = drl_srgb(is_night ? 0x101828 : 0x80A8D0);
}

int main(int argc, char **argv) {
    const drl_app_desc desc = {.title = "ImGui", .argc = argc, .argv = argv};
    drl_app *app = drl_app_create(&desc);
    if (!app) {
        return 1;
    }
    drl_world *world = drl_app_world(app);
    cube = drl_create(world);
    drl_add(world, cube, drl_static_mesh)->mesh = drl_mesh_cube(drl_app_assets(app));
    drl_add(world, cube, drl_transform)->position = drl_vec3(1.3f, -0.6f, -3.5f);
    eye = drl_create(world);
    drl_add(world, eye, drl_camera);
    drl_add(world, eye, drl_directional_light);
    const drl_system_desc system = {.run = play, .user = drl_app_input(app)};
    drl_system_add(world, &system);
    ImGui::CreateContext();
    add_gui(app);
    const int status = drl_app_run(app);
    ImGui::DestroyContext();
    return status;
}
