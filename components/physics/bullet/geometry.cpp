// The geometric half of engine.h, on Bullet.
#include "components/physics/bullet/conversions.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/CollisionShapes/btConvexPolyhedron.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btShapeHull.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <memory>

struct drl_box_tree {
    btDbvt boxes;
    int added_count = 0; // since the last rebuild
};

struct drl_surface_index {
    btTriangleIndexVertexArray arrays;
    std::unique_ptr<btBvhTriangleMeshShape> mesh;
    std::unique_ptr<btHeightfieldTerrainShape> grid;
};

namespace {

btDbvtVolume volume_of(const drl_dbox &box) {
    return btDbvtVolume::FromMM(to_bullet(box.min), to_bullet(box.max));
}

btDbvtNode *node_of(drl_box_leaf *leaf) {
    return reinterpret_cast<btDbvtNode *>(leaf);
}

// Tests boxes against a drl_box_path, whose fraction may fall meanwhile.
class path_test {
  public:
    explicit path_test(const drl_box_path &tested) : path(tested) {
        for (int axis = 0; axis < 3; axis++) {
            const double motion = path.motion.raw[axis];
            inverse[axis] = btFabs(motion) > 1e-100 ? 1 / motion : 0;
        }
    }

    // Finds the fractions of the path between which its box overlaps another, if there are any.
    bool clip(const btVector3 &min, const btVector3 &max, double *enter, double *leave) const {
        *enter = 0;
        *leave = path.fraction;
        for (int axis = 0; axis < 3; axis++) {
            const double low = min[axis] - path.box.max.raw[axis];
            const double high = max[axis] - path.box.min.raw[axis];
            if (inverse[axis] != 0) {
                *enter = btMax(*enter, btMin(low * inverse[axis], high * inverse[axis]));
                *leave = btMin(*leave, btMax(low * inverse[axis], high * inverse[axis]));
            } else if (low > 0 || high < 0) {
                return false;
            }
        }
        return *enter <= *leave;
    }

  private:
    const drl_box_path &path;
    btVector3 inverse;
};

struct triangle_relay : btTriangleCallback {
    drl_triangle_visitor *visit = nullptr;
    void *user = nullptr;
    bool faces_up = false;

    void processTriangle(btVector3 *corners, int /*part*/, int /*index*/) override {
        const bool flips =
            faces_up && (corners[1] - corners[0]).cross(corners[2] - corners[0]).y() < 0;
        const drl_dvec ordered[] = {from_bullet(corners[0]), from_bullet(corners[flips ? 2 : 1]),
                                    from_bullet(corners[flips ? 1 : 2])};
        visit(ordered, user);
    }
};

struct owned_hull : drl_hull {
    btConvexHullShape shape;
    btAlignedObjectArray<drl_dvec> vertex_array;
    btAlignedObjectArray<drl_hull_face> face_array;
};

struct mapped_shape : btConvexInternalShape {
    const drl_support_map &map;

    explicit mapped_shape(const drl_support_map &given) : map(given) {
        m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
    }
    btVector3 localGetSupportingVertexWithoutMargin(const btVector3 &direction) const override {
        return to_bullet(map.support(map.convex, from_bullet(direction)));
    }
    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3 *directions,
                                                           btVector3 *points,
                                                           int count) const override {
        for (int i = 0; i < count; i++) {
            points[i] = localGetSupportingVertexWithoutMargin(directions[i]);
        }
    }
    void calculateLocalInertia(btScalar /*mass*/, btVector3 &inertia) const override {
        inertia.setZero();
    }
    const char *getName() const override {
        return "drl_convex";
    }
};

bool separate(const drl_support_map *maps, bool do_overlap, drl_separation *found) {
    const mapped_shape first(maps[0]);
    const mapped_shape second(maps[1]);
    const btVector3 origin = to_bullet(maps[0].center);
    const btTransform here(btMatrix3x3::getIdentity());
    const btTransform there(btMatrix3x3::getIdentity(), to_bullet(maps[1].center) - origin);
    const btVector3 guess = -there.getOrigin();
    btGjkEpaSolver2::sResults results{};
    const bool has_result =
        do_overlap
            ? btGjkEpaSolver2::Penetration(&first, here, &second, there, guess, results, false)
            : btGjkEpaSolver2::Distance(&first, here, &second, there, guess, results);
    *found = {from_bullet(results.normal), from_bullet(origin + results.witnesses[1]),
              results.distance, false};
    return has_result && btFabs(results.normal.length2() - 1) < 1e-6;
}

struct deepest_point : btDiscreteCollisionDetectorInterface::Result {
    drl_separation found = {{}, {}, BT_LARGE_FLOAT, false};

    void setShapeIdentifiersA(int /*part*/, int /*index*/) override {
    }
    void setShapeIdentifiersB(int /*part*/, int /*index*/) override {
    }
    void addContactPoint(const btVector3 &normal, const btVector3 &point, btScalar gap) override {
        if (gap < found.gap) {
            found = {from_bullet(normal), from_bullet(point), gap, false};
        }
    }
};

} // namespace

drl_box_tree *drl_box_tree_create(void) {
    return new drl_box_tree;
}

void drl_box_tree_destroy(drl_box_tree *tree) {
    delete tree;
}

drl_box_leaf *drl_box_tree_add(drl_box_tree *tree, const drl_dbox *box, drl_shape *shape) {
    tree->added_count++;
    return reinterpret_cast<drl_box_leaf *>(tree->boxes.insert(volume_of(*box), shape));
}

void drl_box_tree_move(drl_box_tree *tree, drl_box_leaf *leaf, const drl_dbox *box) {
    btDbvtVolume volume = volume_of(*box);
    tree->boxes.update(node_of(leaf), volume);
}

void drl_box_tree_remove(drl_box_tree *tree, drl_box_leaf *leaf) {
    tree->boxes.remove(node_of(leaf));
}

void drl_box_tree_balance(drl_box_tree *tree) {
    // Bullet joins groups of up to this many leaves from the bottom up, in cubic time.
    const int group_size = 8;
    if (tree->added_count > group_size + tree->boxes.m_leaves / 2) {
        tree->boxes.optimizeTopDown(group_size);
        tree->added_count = 0;
    }
}

// Bullet's own ray test allocates, and cannot stop at the nearest hit so far.
void drl_box_tree_visit(const drl_box_tree *tree, const drl_box_path *path,
                        drl_shape_visitor *visit, void *user) {
    const path_test test(*path);
    const btVector3 motion = to_bullet(path->motion);
    const btDbvtNode *room[btDbvt::DOUBLE_STACKSIZE];
    btAlignedObjectArray<const btDbvtNode *> stack;
    stack.initializeFromBuffer(room, 0, btDbvt::DOUBLE_STACKSIZE);
    if (tree->boxes.m_root) {
        stack.push_back(tree->boxes.m_root);
    }
    while (stack.size() > 0) {
        const btDbvtNode *node = stack[stack.size() - 1];
        stack.pop_back();
        double enter = 0;
        double leave = 0;
        if (!test.clip(node->volume.Mins(), node->volume.Maxs(), &enter, &leave)) {
            continue;
        }
        if (node->isleaf()) {
            visit(static_cast<drl_shape *>(node->data), user);
            continue;
        }
        const btVector3 between = node->childs[1]->volume.Mins() - node->childs[0]->volume.Mins();
        const int nearer = between.dot(motion) < 0 ? 1 : 0;
        stack.push_back(node->childs[1 - nearer]);
        stack.push_back(node->childs[nearer]);
    }
}

drl_surface_index *drl_surface_index_mesh(const float *positions, uint32_t vertex_count,
                                          const uint32_t *indices, uint32_t triangle_count) {
    btIndexedMesh mesh;
    mesh.m_numTriangles = static_cast<int>(triangle_count);
    mesh.m_triangleIndexBase = reinterpret_cast<const unsigned char *>(indices);
    mesh.m_triangleIndexStride = 3 * sizeof(*indices);
    mesh.m_numVertices = static_cast<int>(vertex_count);
    mesh.m_vertexBase = reinterpret_cast<const unsigned char *>(positions);
    mesh.m_vertexStride = 3 * sizeof(*positions);
    mesh.m_vertexType = PHY_FLOAT;
    auto *surface = new drl_surface_index;
    surface->arrays.addIndexedMesh(mesh);
    const bool fits_small_nodes = triangle_count < 1u << (31 - MAX_NUM_PARTS_IN_BITS);
    surface->mesh = std::make_unique<btBvhTriangleMeshShape>(&surface->arrays, fits_small_nodes);
    return surface;
}

drl_surface_index *drl_surface_index_grid(const float *heights, uint32_t column_count,
                                          uint32_t row_count, double greatest_magnitude) {
    // Bullet centres the range of heights on zero, so a symmetric range leaves them as they are.
    auto *surface = new drl_surface_index;
    surface->grid = std::make_unique<btHeightfieldTerrainShape>(
        static_cast<int>(column_count), static_cast<int>(row_count), heights, -greatest_magnitude,
        greatest_magnitude, 1, false);
    return surface;
}

void drl_surface_index_destroy(drl_surface_index *surface) {
    delete surface;
}

void drl_surface_index_visit(const drl_surface_index *surface, const drl_box_path *path,
                             drl_triangle_visitor *visit, void *user) {
    triangle_relay relay;
    relay.visit = visit;
    relay.user = user;
    relay.faces_up = surface->grid != nullptr;
    const btConcaveShape *shape = surface->mesh.get();
    shape = shape ? shape : surface->grid.get();
    btVector3 min;
    btVector3 max;
    shape->getAabb(btTransform::getIdentity(), min, max);
    double enter = 0;
    double leave = 0;
    if (!path_test(*path).clip(min, max, &enter, &leave)) {
        return;
    }
    const btVector3 motion = to_bullet(path->motion);
    const btVector3 low = to_bullet(path->box.min);
    const btVector3 high = to_bullet(path->box.max);
    const btVector3 travel = motion * (leave - enter);
    if (surface->mesh && travel.length2() > (high - low).length2() + SIMD_EPSILON) {
        surface->mesh->performConvexcast(&relay, low + motion * enter, low + motion * leave,
                                         btVector3(0, 0, 0), high - low);
        return;
    }
    // A grid is searched in stretches of a few cells, from the nearest.
    const double stretch = 2 + btMax(high.x() - low.x(), high.z() - low.z());
    const int count =
        surface->mesh ? 1
                      : 1 + static_cast<int>((btFabs(travel.x()) + btFabs(travel.z())) / stretch);
    for (int i = 0; i < count && enter + (leave - enter) * i / count <= path->fraction; i++) {
        btVector3 least = motion * enter + travel * i / count;
        btVector3 most = least;
        most.setMax(least + travel / count);
        least.setMin(least + travel / count);
        shape->processAllTriangles(&relay, low + least, high + most);
    }
}

drl_hull *drl_hull_create(const float *positions, uint32_t count) {
    const int most_vertices = 256;
    btConvexHullShape whole;
    whole.setMargin(0);
    for (const float *point = positions; point < positions + size_t{3} * count; point += 3) {
        whole.addPoint(btVector3(btScalar{point[0]}, btScalar{point[1]}, btScalar{point[2]}),
                       false);
    }
    whole.optimizeConvexHull();
    btShapeHull simpler(&whole);
    const bool simplifies = whole.getNumPoints() > most_vertices && simpler.buildHull(0, 1);
    const btVector3 *points = simplifies ? simpler.getVertexPointer() : whole.getUnscaledPoints();
    auto *hull = new owned_hull;
    for (int i = 0; i < (simplifies ? simpler.numVertices() : whole.getNumPoints()); i++) {
        hull->shape.addPoint(points[i], false);
    }
    hull->shape.initializePolyhedralFeatures();
    const btConvexPolyhedron *solid = hull->shape.getConvexPolyhedron();
    for (int i = 0; i < solid->m_vertices.size(); i++) {
        hull->vertex_array.push_back(from_bullet(solid->m_vertices[i]));
    }
    for (int i = 0; i < solid->m_faces.size(); i++) {
        const btFace &face = solid->m_faces[i];
        if (face.m_indices.size() >= 3) {
            hull->face_array.push_back({{{face.m_plane[0], face.m_plane[1], face.m_plane[2]}},
                                        &face.m_indices[0],
                                        static_cast<uint32_t>(face.m_indices.size())});
        }
    }
    hull->vertex_count = static_cast<uint32_t>(hull->vertex_array.size());
    hull->face_count = static_cast<uint32_t>(hull->face_array.size());
    hull->vertices = hull->vertex_count ? &hull->vertex_array[0] : nullptr;
    hull->faces = hull->face_count ? &hull->face_array[0] : nullptr;
    return hull;
}

void drl_hull_destroy(drl_hull *hull) {
    delete static_cast<owned_hull *>(hull);
}

bool drl_engine_distance(const drl_support_map maps[2], drl_separation *found) {
    return separate(maps, false, found);
}

bool drl_engine_penetration(const drl_support_map maps[2], drl_separation *found) {
    return separate(maps, true, found);
}

bool drl_engine_box_penetration(const drl_oriented_box boxes[2], drl_separation *found) {
    const btBoxShape first(to_bullet(boxes[0].half_size));
    const btBoxShape second(to_bullet(boxes[1].half_size));
    btDiscreteCollisionDetectorInterface::ClosestPointInput input;
    input.m_transformA =
        btTransform(matrix_of_rows(boxes[0].axes).transpose(), to_bullet(boxes[0].center));
    input.m_transformB =
        btTransform(matrix_of_rows(boxes[1].axes).transpose(), to_bullet(boxes[1].center));
    deepest_point result;
    btBoxBoxDetector(&first, &second).getClosestPoints(input, result, nullptr);
    *found = result.found;
    return found->gap < BT_LARGE_FLOAT;
}

void drl_engine_diagonalize(const drl_dvec rows[3], drl_dquat *axes, drl_dvec *values) {
    btMatrix3x3 matrix = matrix_of_rows(rows);
    btMatrix3x3 basis;
    matrix.diagonalize(basis, 1e-10, 30);
    btQuaternion rotation;
    basis.getRotation(rotation);
    *axes = {{{rotation.x(), rotation.y(), rotation.z()}}, rotation.w()};
    *values = {{matrix[0][0], matrix[1][1], matrix[2][2]}};
}
