// OpenSceneGraph: one shared cube under a transform for each, in a grid of groups for its culling.
#include "tests/bench/frame/frame.h"

#include "core/base/try.h"
#include "tests/bench/frame/gl.h"

#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osg/Program>
#include <osgViewer/Viewer>

#include <map>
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

const float cell_side = 32;

frame_scene scene;
osgViewer::Viewer *viewer;
osg::Uniform *eye;
std::vector<osg::MatrixTransform *> movers;

osg::Vec3Array *array_of(const vec3s *values, uint32_t count) {
    auto *array = new osg::Vec3Array;
    for (uint32_t i = 0; i < count; i++) {
        array->push_back({values[i].raw[0], values[i].raw[1], values[i].raw[2]});
    }
    return array;
}

osg::Geometry *make_cube() {
    const drl_mesh_part *part = frame_cube_part();
    auto *cube = new osg::Geometry;
    cube->setVertexArray(array_of(part->positions, part->vertex_count));
    cube->setNormalArray(array_of(part->normals, part->vertex_count), osg::Array::BIND_PER_VERTEX);
    cube->addPrimitiveSet(
        new osg::DrawElementsUInt(GL_TRIANGLES, part->index_count, part->indices));
    return cube;
}

osg::Group *make_field() {
    auto *root = new osg::Group;
    osg::Geometry *shape = make_cube();
    std::map<std::pair<float, float>, osg::Group *> cells;
    for (uint32_t i = 0; i < scene.count; i++) {
        const frame_cube cube = frame_cube_at(i, scene.count);
        const vec3s at = cube.position;
        osg::Group *&cell = cells[{floorf(at.raw[0] / cell_side), floorf(at.raw[2] / cell_side)}];
        if (!cell) {
            cell = new osg::Group;
            root->addChild(cell);
        }
        auto *placed =
            new osg::MatrixTransform(osg::Matrix::rotate(cube.yaw, osg::Y_AXIS) *
                                     osg::Matrix::translate(at.raw[0], at.raw[1], at.raw[2]));
        placed->addChild(shape);
        cell->addChild(placed);
        if (scene.mover_interval && i % scene.mover_interval == 0) {
            movers.push_back(placed);
        }
    }
    auto *program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, vertex_shader));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, frame_cube_fragment_shader));
    eye = new osg::Uniform("eye", osg::Vec3());
    osg::StateSet *state = root->getOrCreateStateSet();
    state->setAttribute(program);
    state->addUniform(eye);
    state->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    return root;
}

drl_result open_scene(const frame_scene *wanted) {
    scene = *wanted;
    DRL_TRY(frame_gl_open(false));
    frame_gl_bind_target();
    viewer = new osgViewer::Viewer;
    viewer->setUpViewerAsEmbeddedInWindow(0, 0, FRAME_WIDTH, FRAME_HEIGHT);
    osg::Camera *camera = viewer->getCamera();
    camera->setClearColor({0, 0, 0, 1});
    camera->setDrawBuffer(GL_COLOR_ATTACHMENT0_EXT);
    camera->setReadBuffer(GL_COLOR_ATTACHMENT0_EXT);
    camera->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setCullingMode(osg::Camera::VIEW_FRUSTUM_CULLING);
    camera->setProjectionMatrixAsPerspective(45, double(FRAME_WIDTH) / int(FRAME_HEIGHT),
                                             FRAME_NEAR, FRAME_FAR);
    viewer->setSceneData(make_field());
    viewer->realize();
    return DRL_OK;
}

drl_result draw(uint32_t frame) {
    for (uint32_t i = 0; i < movers.size(); i++) {
        osg::Matrix matrix = movers[i]->getMatrix();
        matrix(3, 1) = frame_mover_height(i * scene.mover_interval, frame);
        movers[i]->setMatrix(matrix);
    }
    const vec3s from = frame_eye(frame);
    const osg::Vec3 place(from.raw[0], from.raw[1], from.raw[2]);
    eye->set(place);
    viewer->getCamera()->setViewMatrixAsLookAt(place, {0, 0, 0}, osg::Y_AXIS);
    viewer->frame();
    glFlush();
    return DRL_OK;
}

} // namespace

const frame_contender frame_osg = {open_scene,    nullptr, nullptr, draw,
                                   frame_gl_read, nullptr, nullptr};
