// OpenSceneGraph: one shared cube under a transform for each, in a grid of groups for its culling.
#include "tests/bench/frame/frame.h"

#include "core/base/try.h"
#include "tests/bench/frame/gl.h"
#include "tests/bench/frame/osg_parts.hpp"

#include <osg/Program>

#include <vector>

namespace {

const char vertex_shader[] =
    "#version 330 compatibility\n"
    "uniform mat4 osg_ViewMatrixInverse;\n"
    "out vec3 place;\n"
    "out vec3 facing;\n"
    "void main() {\n"
    "    place = (osg_ViewMatrixInverse * (gl_ModelViewMatrix * gl_Vertex)).xyz;\n"
    "    facing = mat3(osg_ViewMatrixInverse) * (mat3(gl_ModelViewMatrix) * gl_Normal);\n"
    "    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;\n"
    "}\n";

frame_scene scene;
osgViewer::Viewer *viewer;
osg::Uniform *eye;
std::vector<osg::MatrixTransform *> movers;

osg::Group *make_field() {
    frame_osg_grid grid;
    osg::Geometry *shape = frame_osg_geometry(frame_cube_part());
    for (uint32_t i = 0; i < scene.count; i++) {
        const frame_cube cube = frame_cube_at(i, scene.count);
        osg::MatrixTransform *placed = grid.add(shape, cube.position, cube.yaw);
        if (scene.mover_interval && i % scene.mover_interval == 0) {
            movers.push_back(placed);
        }
    }
    auto *program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, vertex_shader));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, frame_cube_fragment_shader));
    eye = new osg::Uniform("eye", osg::Vec3());
    osg::StateSet *state = grid.root->getOrCreateStateSet();
    state->setAttribute(program);
    state->addUniform(eye);
    state->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    return grid.root;
}

drl_result open_scene(const frame_scene *wanted) {
    scene = *wanted;
    DRL_TRY(frame_gl_open(false));
    frame_gl_bind_target();
    viewer = frame_osg_viewer(make_field(), FRAME_NEAR, FRAME_FAR);
    return DRL_OK;
}

drl_result draw(uint32_t frame) {
    for (uint32_t i = 0; i < movers.size(); i++) {
        osg::Matrix matrix = movers[i]->getMatrix();
        matrix(3, 1) = frame_mover_height(i * scene.mover_interval, frame);
        movers[i]->setMatrix(matrix);
    }
    const osg::Vec3 place = frame_osg_vector(frame_eye(frame));
    eye->set(place);
    viewer->getCamera()->setViewMatrixAsLookAt(place, {0, 0, 0}, osg::Y_AXIS);
    viewer->frame();
    glFlush();
    return DRL_OK;
}

} // namespace

const frame_contender frame_osg = {open_scene,    nullptr, nullptr, draw,
                                   frame_gl_read, nullptr, nullptr};
