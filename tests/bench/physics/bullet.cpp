// Bullet called directly: btDiscreteDynamicsWorld with its default settings, and one substep.
#include "tests/bench/physics/engine.h"

#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <map>

namespace {

btDiscreteDynamicsWorld *world;
btRigidBody *last_box;

// Bodies of one size share a shape, which spares the cache.
btBoxShape *shape_of_width(float width) {
    static std::map<float, btBoxShape *> shapes;
    btBoxShape *&shape = shapes[width];
    if (!shape) {
        shape = new btBoxShape(btVector3(width / 2, 0.5f, width / 2));
    }
    return shape;
}

} // namespace

bool engine_start() {
    auto *configuration = new btDefaultCollisionConfiguration;
    world =
        new btDiscreteDynamicsWorld(new btCollisionDispatcher(configuration), new btDbvtBroadphase,
                                    new btSequentialImpulseConstraintSolver, configuration);
    world->setGravity(btVector3(0, -ENGINE_GRAVITY, 0));
    return true;
}

void engine_add_box(float x, float y, float z, float width, bool is_dynamic) {
    btBoxShape *shape = shape_of_width(width);
    const btScalar mass = is_dynamic ? 1 : 0;
    btVector3 inertia;
    shape->calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
    info.m_startWorldTransform.setOrigin(btVector3(x, y, z));
    // Bullet multiplies the frictions of a pair.
    info.m_friction = std::sqrt(ENGINE_FRICTION);
    last_box = new btRigidBody(info);
    world->addRigidBody(last_box);
}

void engine_step() {
    world->stepSimulation(ENGINE_STEP_SECONDS, 1, ENGINE_STEP_SECONDS);
}

float engine_last_box_height() {
    return last_box->getWorldTransform().getOrigin().y();
}

bool engine_cast_down(float x, float y, float z, float distance) {
    const btVector3 from(x, y, z);
    const btVector3 to(x, y - distance, z);
    btCollisionWorld::ClosestRayResultCallback nearest(from, to);
    world->rayTest(from, to, nearest);
    return nearest.hasHit();
}
