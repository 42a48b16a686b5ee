// What the OpenSceneGraph contenders share.
#ifndef TESTS_BENCH_FRAME_OSG_PARTS_HPP
#define TESTS_BENCH_FRAME_OSG_PARTS_HPP

#include "tests/bench/frame/scenes.h"

#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osgViewer/Viewer>

#include <map>

inline osg::Vec3 frame_osg_vector(vec3s value) {
    return {value.raw[0], value.raw[1], value.raw[2]};
}

inline osg::Vec3Array *frame_osg_array(const vec3s *values, uint32_t count) {
    auto *array = new osg::Vec3Array;
    for (uint32_t i = 0; i < count; i++) {
        array->push_back(frame_osg_vector(values[i]));
    }
    return array;
}

inline osg::Geometry *frame_osg_geometry(const drl_mesh_part *part) {
    auto *shape = new osg::Geometry;
    shape->setVertexArray(frame_osg_array(part->positions, part->vertex_count));
    shape->setNormalArray(frame_osg_array(part->normals, part->vertex_count),
                          osg::Array::BIND_PER_VERTEX);
    shape->addPrimitiveSet(
        new osg::DrawElementsUInt(GL_TRIANGLES, part->index_count, part->indices));
    return shape;
}

// Groups that each cover a square of the field, so that culling can skip them whole.
struct frame_osg_grid {
    osg::Group *root = new osg::Group;
    std::map<std::pair<float, float>, osg::Group *> cells;

    osg::MatrixTransform *add(osg::Geometry *shape, vec3s at, float yaw) {
        const float cell_side = 32;
        osg::Group *&cell = cells[{floorf(at.raw[0] / cell_side), floorf(at.raw[2] / cell_side)}];
        if (!cell) {
            cell = new osg::Group;
            root->addChild(cell);
        }
        auto *placed = new osg::MatrixTransform(osg::Matrix::rotate(yaw, osg::Y_AXIS) *
                                                osg::Matrix::translate(frame_osg_vector(at)));
        placed->addChild(shape);
        cell->addChild(placed);
        return placed;
    }
};

// It draws into the target of frame_gl_bind_target.
inline osgViewer::Viewer *frame_osg_viewer(osg::Group *root, float near_plane, float far_plane) {
    auto *viewer = new osgViewer::Viewer;
    viewer->setUpViewerAsEmbeddedInWindow(0, 0, FRAME_WIDTH, FRAME_HEIGHT);
    osg::Camera *camera = viewer->getCamera();
    camera->setClearColor({0, 0, 0, 1});
    camera->setDrawBuffer(GL_COLOR_ATTACHMENT0_EXT);
    camera->setReadBuffer(GL_COLOR_ATTACHMENT0_EXT);
    camera->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setCullingMode(osg::Camera::VIEW_FRUSTUM_CULLING);
    camera->setProjectionMatrixAsPerspective(45, double(FRAME_WIDTH) / int(FRAME_HEIGHT),
                                             near_plane, far_plane);
    viewer->setSceneData(root);
    viewer->realize();
    return viewer;
}

#endif
