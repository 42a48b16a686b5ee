// The worlds in OpenSceneGraph, with no shadows: a transform for each thing, in a grid of groups
// for its culling, over shared geometry and state.
#include "tests/bench/worlds/layout.h"

#include "core/base/try.h"
#include "tests/bench/frame/gl.h"
#include "tests/bench/frame/osg_parts.hpp"

#include <osg/Texture2D>

#include <vector>

namespace {

frame_scene scene;
osgViewer::Viewer *viewer;
std::vector<world_thing> things;
std::vector<osg::MatrixTransform *> nodes;

osg::StateSet *make_material(uint32_t number) {
    auto *image = new osg::Image;
    image->allocateImage(WORLD_TEXTURE_SIDE, WORLD_TEXTURE_SIDE, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    world_paint_texture(number, image->data());
    auto *state = new osg::StateSet;
    state->setTextureAttributeAndModes(0, new osg::Texture2D(image));
    return state;
}

std::vector<osg::Geometry *> make_shapes() {
    if (scene.kind != WORLD_VARIETY) {
        return {frame_osg_geometry(frame_cube_part())};
    }
    std::vector<osg::Geometry *> shapes;
    const uint32_t material_count = world_material_count(&scene);
    for (uint32_t i = 0; i < world_mesh_count(&scene); i++) {
        vec3s positions[WORLD_CUBE_VERTICES];
        const drl_mesh_part part = world_mesh_at(i, positions);
        shapes.push_back(frame_osg_geometry(&part));
        shapes[i]->setStateSet(i < material_count ? make_material(i)
                                                  : shapes[i - material_count]->getStateSet());
    }
    return shapes;
}

drl_result open_world(const frame_scene *wanted) {
    scene = *wanted;
    DRL_TRY(frame_gl_open(false));
    frame_gl_bind_target();
    frame_osg_grid grid;
    const std::vector<osg::Geometry *> shapes = make_shapes();
    for (uint32_t i = 0; i < scene.count; i++) {
        const world_thing thing = world_thing_at(&scene, i);
        things.push_back(thing);
        nodes.push_back(grid.add(shapes[thing.mesh % shapes.size()], thing.position, thing.yaw));
    }
    viewer = frame_osg_viewer(grid.root, WORLD_NEAR, world_view_at(&scene, 0).far_plane);
    return DRL_OK;
}

drl_result draw(uint32_t frame) {
    for (uint32_t i = 0; scene.mover_interval && i < scene.count; i++) {
        osg::Matrix matrix = nodes[i]->getMatrix();
        for (int axis = 0; axis < 3; axis++) {
            things[i].position.raw[axis] += things[i].drift.raw[axis] * world_step_of(frame);
            matrix(3, axis) = things[i].position.raw[axis];
        }
        nodes[i]->setMatrix(matrix);
    }
    const world_view view = world_view_at(&scene, frame);
    viewer->getCamera()->setViewMatrixAsLookAt(frame_osg_vector(view.eye),
                                               frame_osg_vector(view.target), osg::Y_AXIS);
    viewer->frame();
    glFlush();
    return DRL_OK;
}

uint64_t checksum() {
    uint64_t sum = 0;
    for (const osg::MatrixTransform *node : nodes) {
        const osg::Vec3 at = node->getMatrix().getTrans();
        sum = world_checksum_add(sum, drl_vec3(at.x(), at.y(), at.z()));
    }
    return sum;
}

} // namespace

const frame_contender world_osg = {open_world, nullptr, nullptr, draw, nullptr, checksum, nullptr};
