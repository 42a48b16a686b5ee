// The solver of engine.h: Bullet's sequential impulse solver, fed with the add-on's contacts and
// joints. Bullet warm-starts only the normal impulses. This also warm-starts friction and joints,
// which keeps tall stacks and long chains firm.
#include "components/physics/bullet/conversions.hpp"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace {

// Iterations end once none changes a speed by more than this.
const double speed_tolerance = 1e-5;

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
        *info->m_lowerLimit = row.least_force / info->fps;
        *info->m_upperLimit = row.greatest_force / info->fps;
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

// Iterations go forwards and backwards in turn. Always going one way round the corners of its boxes
// makes a stack whirl.
void reverse_order(btAlignedObjectArray<int> &order, const btConstraintArray &rows) {
    for (int first = 0, last = rows.size() - 1; first < last; first++, last--) {
        btSwap(order[first], order[last]);
    }
}

} // namespace

// The solver's bodies have the same indices as the job's.
struct drl_solver : btSequentialImpulseConstraintSolver {
    btAlignedObjectArray<btCollisionObject *> bodies; // reused from job to job
    const drl_solver_job *job = nullptr;

    btRigidBody &body_at(uint32_t index) {
        return *btRigidBody::upcast(bodies[static_cast<int>(index)]);
    }

    btContactSolverInfo for_slice(btContactSolverInfo info) const {
        info.m_timeStep /= job->slice_count;
        return info;
    }

    void apply_again(const btConstraintArray &rows) {
        for (int i = 0; i < rows.size(); i++) {
            const btSolverConstraint &row = rows[i];
            btSolverBody &first = m_tmpSolverBodyPool[row.m_solverBodyIdA];
            btSolverBody &second = m_tmpSolverBodyPool[row.m_solverBodyIdB];
            first.internalApplyImpulse(row.m_contactNormal1 * first.internalGetInvMass(),
                                       row.m_angularComponentA, row.m_appliedImpulse);
            second.internalApplyImpulse(row.m_contactNormal2 * second.internalGetInvMass(),
                                        row.m_angularComponentB, row.m_appliedImpulse);
        }
    }

    void convertJoints(btTypedConstraint ** /*joints*/, int /*count*/,
                       const btContactSolverInfo &step) override {
        const btContactSolverInfo info = for_slice(step);
        for (uint32_t i = 0; i < job->row_count; i++) {
            const drl_joint_row &given = *job->rows[i];
            single_row joint(given, body_at(given.bodies[0]), body_at(given.bodies[1]));
            btSolverConstraint &row = m_tmpSolverNonContactConstraintPool.expandNonInitializing();
            convertJoint(&row, &joint, {1, 0}, static_cast<int>(given.bodies[0]),
                         static_cast<int>(given.bodies[1]), info);
            row.m_appliedImpulse =
                btClamped(given.force, given.least_force, given.greatest_force) * info.m_timeStep;
            job->rows[i]->mean_force = 0;
        }
    }

    void add_point(drl_contact_point &given, btManifoldPoint &point,
                   const btContactSolverInfo &info) {
        const int first = static_cast<int>(given.bodies[0]);
        const int second = static_cast<int>(given.bodies[1]);
        const btVector3 position = to_bullet(given.position);
        const btVector3 arms[] = {position - bodies[first]->getWorldTransform().getOrigin(),
                                  position - bodies[second]->getWorldTransform().getOrigin()};
        point.m_normalWorldOnB = to_bullet(given.normal);
        point.m_combinedFriction = given.friction;
        const int index = m_tmpSolverContactConstraintPool.size();
        btSolverConstraint &row = m_tmpSolverContactConstraintPool.expandNonInitializing();
        row.m_solverBodyIdA = first;
        row.m_solverBodyIdB = second;
        btScalar relaxation = 1;
        setupContactConstraint(row, first, second, point, info, relaxation, arms[0], arms[1]);
        row.m_rhs += given.least_speed * row.m_jacDiagABInv;
        row.m_rhsPenetration = given.least_push_speed * row.m_jacDiagABInv - next_to_nothing;
        row.m_lowerLimit = next_to_nothing;
        row.m_appliedImpulse = given.force * info.m_timeStep;
        given.has_pushed = false;
        const btVector3 tangent = to_bullet(given.tangent);
        const btVector3 axes[] = {tangent, tangent.cross(point.m_normalWorldOnB)};
        for (const btVector3 &axis : axes) {
            btSolverConstraint &friction =
                addFrictionConstraint(axis, first, second, index, point, arms[0], arms[1],
                                      bodies[first], bodies[second], relaxation, info);
            friction.m_appliedImpulse = axis.dot(to_bullet(given.friction_force)) * info.m_timeStep;
        }
    }

    void convertContacts(btPersistentManifold ** /*manifolds*/, int /*count*/,
                         const btContactSolverInfo &step) override {
        const btContactSolverInfo info = for_slice(step);
        btManifoldPoint point(btVector3(0, 0, 0), btVector3(0, 0, 0), btVector3(0, 1, 0), 0);
        for (uint32_t i = 0; i < job->point_count; i++) {
            add_point(*job->points[i], point, info);
        }
    }

    // Bullet keeps each body's change of velocity, and a push velocity beside it. Once the push has
    // been solved, each slice adds its share of the mean change to that.
    bool solve_slice(uint32_t slice, const btContactSolverInfo &info) {
        const double share = 1.0 / job->slice_count;
        for (uint32_t i = 1; i < job->body_count; i++) {
            m_tmpSolverBodyPool[static_cast<int>(i)].internalGetDeltaLinearVelocity() +=
                to_bullet(job->bodies[i].gain) * (slice == 0 ? share - 1 : share);
        }
        apply_again(m_tmpSolverNonContactConstraintPool);
        apply_again(m_tmpSolverContactConstraintPool);
        apply_again(m_tmpSolverContactFrictionConstraintPool);
        double residual = BT_LARGE_FLOAT;
        for (int i = 0; i < info.m_numIterations && residual > info.m_leastSquaresResidualThreshold;
             i++) {
            residual = solveSingleIteration(i, nullptr, 0, nullptr, 0, nullptr, 0, info, nullptr);
            reverse_order(m_orderNonContactConstraintPool, m_tmpSolverNonContactConstraintPool);
            reverse_order(m_orderTmpConstraintPool, m_tmpSolverContactConstraintPool);
            reverse_order(m_orderFrictionConstraintPool, m_tmpSolverContactFrictionConstraintPool);
        }
        for (uint32_t i = 1; i < job->body_count; i++) {
            btSolverBody &body = m_tmpSolverBodyPool[static_cast<int>(i)];
            body.internalGetPushVelocity() += body.getDeltaLinearVelocity() * share;
            body.internalGetTurnVelocity() += body.getDeltaAngularVelocity() * share;
        }
        for (int i = 0; i < m_tmpSolverNonContactConstraintPool.size(); i++) {
            job->rows[i]->mean_force +=
                m_tmpSolverNonContactConstraintPool[i].m_appliedImpulse / job->seconds;
        }
        for (int i = 0; i < m_tmpSolverContactConstraintPool.size(); i++) {
            job->points[i]->has_pushed |=
                m_tmpSolverContactConstraintPool[i].m_appliedImpulse > next_to_nothing;
        }
        return residual <= info.m_leastSquaresResidualThreshold;
    }

    void store_results(double rate) {
        for (uint32_t i = 1; i < job->body_count; i++) {
            const btSolverBody &body = m_tmpSolverBodyPool[static_cast<int>(i)];
            const btVector3 spin = body.m_angularVelocity + body.m_externalTorqueImpulse;
            job->bodies[i].velocity =
                from_bullet(body.m_linearVelocity + body.getDeltaLinearVelocity());
            job->bodies[i].spin = from_bullet(spin + body.getDeltaAngularVelocity());
            job->bodies[i].travel_velocity =
                from_bullet(body.m_linearVelocity + body.getPushVelocity());
            job->bodies[i].travel_spin = from_bullet(spin + body.getTurnVelocity());
        }
        for (int i = 0; i < m_tmpSolverNonContactConstraintPool.size(); i++) {
            job->rows[i]->force = m_tmpSolverNonContactConstraintPool[i].m_appliedImpulse * rate;
        }
        for (int i = 0; i < m_tmpSolverContactConstraintPool.size(); i++) {
            drl_contact_point &point = *job->points[i];
            const btSolverConstraint *friction = &m_tmpSolverContactFrictionConstraintPool[2 * i];
            const btVector3 tangent = to_bullet(point.tangent) * rate;
            const double impulse = m_tmpSolverContactConstraintPool[i].m_appliedImpulse;
            point.force = impulse > next_to_nothing ? impulse * rate : 0;
            point.friction_force =
                from_bullet(tangent * friction[0].m_appliedImpulse +
                            tangent.cross(to_bullet(point.normal)) * friction[1].m_appliedImpulse);
        }
    }

    bool run(const drl_solver_job *given) {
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
        info.m_solverMode = SOLVER_USE_2_FRICTION_DIRECTIONS;
        info.m_splitImpulse = job->most_push_iterations > 0 ? 1 : 0;
        m_tmpSolverContactConstraintPool.resizeNoInitialize(0);
        m_tmpSolverContactFrictionConstraintPool.resizeNoInitialize(0);
        m_tmpSolverNonContactConstraintPool.resizeNoInitialize(0);
        solveGroupCacheFriendlySetup(&bodies[0], count, nullptr, 0, nullptr, 0, info, nullptr);
        btContactSolverInfo push = info;
        push.m_numIterations = static_cast<int>(job->most_push_iterations);
        solveGroupCacheFriendlySplitImpulseIterations(nullptr, 0, nullptr, 0, nullptr, 0, push,
                                                      nullptr);
        bool has_converged = false;
        for (uint32_t slice = 0; slice < job->slice_count; slice++) {
            has_converged = solve_slice(slice, info);
        }
        store_results(job->slice_count / job->seconds);
        return has_converged;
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

bool drl_solver_run(drl_solver *solver, const drl_solver_job *job) {
    return solver->run(job);
}
