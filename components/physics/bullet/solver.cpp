// The solver of engine.h: Bullet's sequential impulse solver, fed with the add-on's contacts and
// joints. Bullet warm-starts only the normal impulses. This also warm-starts friction and joints,
// which keeps tall stacks and long chains firm.
#include "components/physics/bullet/conversions.hpp"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace {

// Iterations end once none changes a speed by more than this.
const double speed_tolerance = 1e-4;

// Bullet skips a row whose impulse or push is exactly zero. This value keeps the row in the solve.
const double next_to_nothing = 1e-30;

struct single_row : btTypedConstraint {
    const drl_joint_row &row;

    single_row(const drl_joint_row &given, btRigidBody &first, btRigidBody &second)
        : btTypedConstraint(D6_CONSTRAINT_TYPE, first, second), row(given) {
    }
    void getInfo1(btConstraintInfo1 *info) override {
        *info = {1, 0};
    }
    void getInfo2(btConstraintInfo2 *info) override {
        for (int axis = 0; axis < 3; axis++) {
            info->m_J1linearAxis[axis] = row.linear.raw[axis];
            info->m_J2linearAxis[axis] = -row.linear.raw[axis];
            info->m_J1angularAxis[axis] = row.angular[0].raw[axis];
            info->m_J2angularAxis[axis] = row.angular[1].raw[axis];
        }
        *info->m_constraintError = row.speed;
        *info->m_lowerLimit = row.least_impulse;
        *info->m_upperLimit = row.greatest_impulse;
    }
    void setParam(int /*name*/, btScalar /*value*/, int /*axis*/) override {
    }
    btScalar getParam(int /*name*/, int /*axis*/) const override {
        return 0;
    }
};

void load(btRigidBody *body, const drl_solver_body &given, bool is_world) {
    const drl_dquat &turn = given.pose.rotation;
    const btVector3 inverse_moments = to_bullet(given.inverse_moments);
    body->setWorldTransform(
        btTransform(btQuaternion(turn.axis.raw[0], turn.axis.raw[1], turn.axis.raw[2], turn.w),
                    to_bullet(given.pose.position)));
    body->setMassProps(given.inverse_mass > 0 ? 1 / given.inverse_mass : 0, btVector3(0, 0, 0));
    body->setCollisionFlags(
        given.inverse_mass > 0 || is_world ? 0 : btCollisionObject::CF_KINEMATIC_OBJECT);
    body->setInvInertiaDiagLocal(inverse_moments);
    body->updateInertiaTensor();
    body->setLinearVelocity(to_bullet(given.velocity));
    body->setAngularVelocity(to_bullet(given.spin));
    const bool is_uneven = inverse_moments[inverse_moments.maxAxis()] >
                           1.001 * inverse_moments[inverse_moments.minAxis()];
    body->setFlags(is_uneven ? BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY : 0);
}

} // namespace

// The solver's bodies have the same indices as the job's.
struct drl_solver : btSequentialImpulseConstraintSolver {
    btAlignedObjectArray<btCollisionObject *> bodies; // reused from job to job
    const drl_solver_job *job = nullptr;

    btRigidBody &body_at(uint32_t index) {
        return *btRigidBody::upcast(bodies[static_cast<int>(index)]);
    }

    void warm_start(btSolverConstraint &row, double impulse) {
        btSolverBody &first = m_tmpSolverBodyPool[row.m_solverBodyIdA];
        btSolverBody &second = m_tmpSolverBodyPool[row.m_solverBodyIdB];
        row.m_appliedImpulse = impulse;
        first.internalApplyImpulse(row.m_contactNormal1 * first.internalGetInvMass(),
                                   row.m_angularComponentA, impulse);
        second.internalApplyImpulse(row.m_contactNormal2 * second.internalGetInvMass(),
                                    row.m_angularComponentB, impulse);
    }

    void convertJoints(btTypedConstraint ** /*joints*/, int /*count*/,
                       const btContactSolverInfo &info) override {
        for (uint32_t i = 0; i < job->row_count; i++) {
            const drl_joint_row &given = *job->rows[i];
            single_row joint(given, body_at(given.bodies[0]), body_at(given.bodies[1]));
            btSolverConstraint &row = m_tmpSolverNonContactConstraintPool.expandNonInitializing();
            convertJoint(&row, &joint, {1, 0}, static_cast<int>(given.bodies[0]),
                         static_cast<int>(given.bodies[1]), info);
            warm_start(row, btClamped(given.impulse, given.least_impulse, given.greatest_impulse));
        }
    }

    void add_point(const drl_contact_point &given, btManifoldPoint &point,
                   const btContactSolverInfo &info) {
        const int first = static_cast<int>(given.bodies[0]);
        const int second = static_cast<int>(given.bodies[1]);
        const btVector3 position = to_bullet(given.position);
        const btVector3 arms[] = {position - bodies[first]->getWorldTransform().getOrigin(),
                                  position - bodies[second]->getWorldTransform().getOrigin()};
        point.m_normalWorldOnB = to_bullet(given.normal);
        point.m_combinedFriction = given.friction;
        point.m_appliedImpulse = given.impulse;
        const int index = m_tmpSolverContactConstraintPool.size();
        btSolverConstraint &row = m_tmpSolverContactConstraintPool.expandNonInitializing();
        row.m_solverBodyIdA = first;
        row.m_solverBodyIdB = second;
        btScalar relaxation = 1;
        setupContactConstraint(row, first, second, point, info, relaxation, arms[0], arms[1]);
        row.m_rhs += given.least_speed * row.m_jacDiagABInv;
        row.m_rhsPenetration = given.least_push_speed * row.m_jacDiagABInv - next_to_nothing;
        row.m_lowerLimit = next_to_nothing;
        const btVector3 tangent = to_bullet(given.tangent);
        const btVector3 axes[] = {tangent, tangent.cross(point.m_normalWorldOnB)};
        for (const btVector3 &axis : axes) {
            warm_start(addFrictionConstraint(axis, first, second, index, point, arms[0], arms[1],
                                             bodies[first], bodies[second], relaxation, info),
                       axis.dot(to_bullet(given.friction_impulse)));
        }
    }

    void convertContacts(btPersistentManifold ** /*manifolds*/, int /*count*/,
                         const btContactSolverInfo &info) override {
        btManifoldPoint point(btVector3(0, 0, 0), btVector3(0, 0, 0), btVector3(0, 1, 0), 0);
        for (uint32_t i = 0; i < job->point_count; i++) {
            add_point(*job->points[i], point, info);
        }
    }

    void store_results() {
        for (uint32_t i = 1; i < job->body_count; i++) {
            btSolverBody &body = m_tmpSolverBodyPool[static_cast<int>(i)];
            body.writebackVelocity();
            job->bodies[i].velocity = from_bullet(body.m_linearVelocity);
            job->bodies[i].spin =
                from_bullet(body.m_angularVelocity + body.m_externalTorqueImpulse);
            job->bodies[i].push_velocity = from_bullet(body.getPushVelocity());
            job->bodies[i].push_spin = from_bullet(body.getTurnVelocity());
        }
        for (int i = 0; i < m_tmpSolverNonContactConstraintPool.size(); i++) {
            job->rows[i]->impulse = m_tmpSolverNonContactConstraintPool[i].m_appliedImpulse;
        }
        for (int i = 0; i < m_tmpSolverContactConstraintPool.size(); i++) {
            drl_contact_point &point = *job->points[i];
            const btSolverConstraint *friction = &m_tmpSolverContactFrictionConstraintPool[2 * i];
            const btVector3 tangent = to_bullet(point.tangent);
            const double impulse = m_tmpSolverContactConstraintPool[i].m_appliedImpulse;
            point.impulse = impulse > next_to_nothing ? impulse : 0;
            point.friction_impulse =
                from_bullet(tangent * friction[0].m_appliedImpulse +
                            tangent.cross(to_bullet(point.normal)) * friction[1].m_appliedImpulse);
        }
    }

    void run(const drl_solver_job *given) {
        job = given;
        const int count = static_cast<int>(job->body_count);
        while (bodies.size() < count) {
            bodies.push_back(new btRigidBody(0, nullptr, nullptr));
        }
        for (uint32_t i = 0; i < job->body_count; i++) {
            load(&body_at(i), job->bodies[i], i == 0);
        }
        btContactSolverInfo info;
        info.m_timeStep = job->seconds;
        info.m_numIterations = static_cast<int>(job->most_iterations);
        info.m_leastSquaresResidualThreshold = speed_tolerance * speed_tolerance;
        info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
        info.m_warmstartingFactor = 1;
        info.m_splitImpulse = job->needs_push ? 1 : 0;
        m_tmpSolverContactConstraintPool.resizeNoInitialize(0);
        m_tmpSolverContactFrictionConstraintPool.resizeNoInitialize(0);
        m_tmpSolverNonContactConstraintPool.resizeNoInitialize(0);
        solveGroupCacheFriendlySetup(&bodies[0], count, nullptr, 0, nullptr, 0, info, nullptr);
        solveGroupCacheFriendlyIterations(&bodies[0], count, nullptr, 0, nullptr, 0, info, nullptr);
        store_results();
    }
};

drl_solver *drl_solver_create(void) {
    return new drl_solver;
}

void drl_solver_destroy(drl_solver *solver) {
    for (int i = 0; i < solver->bodies.size(); i++) {
        delete solver->bodies[i];
    }
    delete solver;
}

void drl_solver_run(drl_solver *solver, const drl_solver_job *job) {
    solver->run(job);
}
