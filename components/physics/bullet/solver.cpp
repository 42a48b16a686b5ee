// The solver of engine.h, on the rows of Bullet's sequential impulse solver. The loop over the rows
// is here because Bullet's own warm-starts neither friction nor joints, and has no slices.
#include "components/physics/bullet/conversions.hpp"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace {

// Iterations end once none changes a speed by more than this.
const double speed_tolerance = 1e-5;

// Bullet skips a row whose push is exactly zero, and this keeps the row in.
const double next_to_nothing = 1e-30;

// A manifold's rows lie together: one for each point, two for friction, and one for twisting
// friction if there are several points.
struct manifold_rows {
    int first;
    int point_count;
    double friction;
    double radius; // the mean distance of the points from their centre
};

int friction_row_count(const manifold_rows &manifold) {
    return manifold.point_count > 1 ? 3 : 2;
}

struct body_frame {
    btVector3 center;
    btMatrix3x3 inverse_inertia;
};

} // namespace

struct drl_solver : private btSequentialImpulseConstraintSolver {
    BT_DECLARE_ALIGNED_ALLOCATOR();

    btRigidBody gyroscope{1, nullptr, nullptr};
    btAlignedObjectArray<btSolverBody> bodies;
    btAlignedObjectArray<body_frame> frames;
    btConstraintArray rows; // those of the joints come first
    btAlignedObjectArray<manifold_rows> manifolds;
    const drl_solver_job *job = nullptr;
    double slice_seconds = 0;

    btVector3 gyroscopic_spin(const drl_solver_body &given, const btMatrix3x3 &basis) {
        const btVector3 inverse = to_bullet(given.inverse_moments);
        if (inverse[inverse.maxAxis()] <= 1.001 * inverse[inverse.minAxis()]) {
            return {0, 0, 0};
        }
        gyroscope.setWorldTransform(btTransform(basis));
        gyroscope.setInvInertiaDiagLocal(inverse);
        gyroscope.setAngularVelocity(to_bullet(given.spin));
        return gyroscope.computeGyroscopicImpulseImplicit_Body(job->seconds);
    }

    void add_body(const drl_solver_body &given) {
        const drl_dquat &turn = given.pose.rotation;
        const btMatrix3x3 basis(
            btQuaternion(turn.axis.raw[0], turn.axis.raw[1], turn.axis.raw[2], turn.w));
        frames.push_back({to_bullet(given.pose.position),
                          basis.scaled(to_bullet(given.inverse_moments)) * basis.transpose()});
        btSolverBody &body = bodies.expandNonInitializing();
        body.m_deltaLinearVelocity.setZero();
        body.m_deltaAngularVelocity.setZero();
        body.m_pushVelocity.setZero();
        body.m_turnVelocity.setZero();
        body.m_linearFactor.setValue(1, 1, 1);
        body.m_angularFactor.setValue(1, 1, 1);
        body.m_invMass = body.m_linearFactor * given.inverse_mass;
        body.m_linearVelocity = to_bullet(given.velocity);
        body.m_angularVelocity = to_bullet(given.spin) + gyroscopic_spin(given, basis);
        // Bullet only asks whether this is null, to skip the bodies that nothing can move.
        body.m_originalBody = given.inverse_mass > 0 ? &gyroscope : nullptr;
    }

    btSolverConstraint &add_row(const uint32_t *pair, const btVector3 &linear,
                                const btVector3 &first_angular, const btVector3 &second_angular,
                                double speed, double force) {
        btSolverConstraint &row = rows.expandNonInitializing();
        row.m_solverBodyIdA = static_cast<int>(pair[0]);
        row.m_solverBodyIdB = static_cast<int>(pair[1]);
        const btSolverBody &first = bodies[row.m_solverBodyIdA];
        const btSolverBody &second = bodies[row.m_solverBodyIdB];
        row.m_contactNormal1 = linear;
        row.m_contactNormal2 = -linear;
        row.m_relpos1CrossNormal = first_angular;
        row.m_relpos2CrossNormal = second_angular;
        row.m_angularComponentA = frames[row.m_solverBodyIdA].inverse_inertia * first_angular;
        row.m_angularComponentB = frames[row.m_solverBodyIdB].inverse_inertia * second_angular;
        const double response = linear.length2() * (first.m_invMass.x() + second.m_invMass.x()) +
                                first_angular.dot(row.m_angularComponentA) +
                                second_angular.dot(row.m_angularComponentB);
        row.m_jacDiagABInv = response > 0 ? 1 / response : next_to_nothing;
        row.m_rhs = (speed - linear.dot(first.m_linearVelocity - second.m_linearVelocity) -
                     first_angular.dot(first.m_angularVelocity) -
                     second_angular.dot(second.m_angularVelocity)) *
                    row.m_jacDiagABInv;
        row.m_cfm = 0;
        row.m_lowerLimit = 0;
        row.m_appliedImpulse = force * slice_seconds;
        row.m_appliedPushImpulse = 0;
        return row;
    }

    btSolverConstraint &add_row_at(const uint32_t *pair, const btVector3 &position,
                                   const btVector3 &direction, double speed, double force) {
        return add_row(
            pair, direction, (position - frames[static_cast<int>(pair[0])].center).cross(direction),
            direction.cross(position - frames[static_cast<int>(pair[1])].center), speed, force);
    }

    void add_joint_row(drl_joint_row &given) {
        btSolverConstraint &row =
            add_row(given.bodies, to_bullet(given.linear), to_bullet(given.angular[0]),
                    to_bullet(given.angular[1]), given.speed,
                    btClamped(given.force, given.least_force, given.greatest_force));
        row.m_lowerLimit = given.least_force * slice_seconds;
        row.m_upperLimit = given.greatest_force * slice_seconds;
        given.mean_force = 0;
    }

    void add_manifold(drl_manifold &given) {
        manifold_rows added = {rows.size(), static_cast<int>(given.point_count), given.friction, 0};
        const btVector3 normal = to_bullet(given.normal);
        const btVector3 tangent = to_bullet(given.tangent);
        const btVector3 center = to_bullet(given.center);
        for (const drl_contact_point *point = given.points;
             point < given.points + given.point_count; point++) {
            btSolverConstraint &row = add_row_at(given.bodies, to_bullet(point->position), normal,
                                                 point->least_speed, point->force);
            row.m_rhsPenetration = point->least_push_speed * row.m_jacDiagABInv - next_to_nothing;
            added.radius += center.distance(to_bullet(point->position)) / given.point_count;
        }
        const btVector3 axes[] = {tangent, tangent.cross(normal)};
        for (const btVector3 &axis : axes) {
            add_row_at(given.bodies, center, axis, 0, axis.dot(to_bullet(given.friction_force)));
        }
        if (friction_row_count(added) > 2) {
            add_row(given.bodies, btVector3(0, 0, 0), normal, -normal, 0, given.friction_torque);
        }
        given.has_pushed = false;
        manifolds.push_back(added);
    }

    btSolverBody &first_of(const btSolverConstraint &row) {
        return bodies[row.m_solverBodyIdA];
    }

    btSolverBody &second_of(const btSolverConstraint &row) {
        return bodies[row.m_solverBodyIdB];
    }

    // Each of the next three returns the greatest change of speed that it has made.
    double solve_row(const btSolverConstraint &row) {
        return btFabs(resolveSingleConstraintRowGeneric(first_of(row), second_of(row), row));
    }

    double solve_manifold(const manifold_rows &manifold, bool is_backwards) {
        double change = 0;
        double impulse = 0;
        for (int i = 0; i < manifold.point_count; i++) {
            const btSolverConstraint &row =
                rows[manifold.first + (is_backwards ? manifold.point_count - 1 - i : i)];
            change = btMax(change, btFabs(resolveSingleConstraintRowLowerLimit(
                                       first_of(row), second_of(row), row)));
            impulse += row.m_appliedImpulse;
        }
        for (int i = 0; i < friction_row_count(manifold); i++) {
            btSolverConstraint &row = rows[manifold.first + manifold.point_count + i];
            row.m_upperLimit = manifold.friction * impulse * (i < 2 ? 1 : manifold.radius);
            row.m_lowerLimit = -row.m_upperLimit;
            if (impulse > 0 || row.m_appliedImpulse != 0) {
                change = btMax(change, solve_row(row));
            }
        }
        return change;
    }

    // Iterations go forwards and backwards in turn. Always going one way round the corners of its
    // boxes makes a stack whirl.
    double iterate(bool is_backwards) {
        const int joint_count = static_cast<int>(job->row_count);
        double change = 0;
        for (int i = 0; i < joint_count; i++) {
            change = btMax(change, solve_row(rows[is_backwards ? joint_count - 1 - i : i]));
        }
        for (int i = 0; i < manifolds.size(); i++) {
            change =
                btMax(change, solve_manifold(manifolds[is_backwards ? manifolds.size() - 1 - i : i],
                                             is_backwards));
        }
        return change;
    }

    // Split impulses: overlaps are removed by separate velocities, which then are discarded.
    void push_apart() {
        double change = BT_LARGE_FLOAT;
        for (uint32_t pass = 0; pass < job->most_push_iterations && change > speed_tolerance;
             pass++) {
            change = 0;
            for (int i = 0; i < manifolds.size(); i++) {
                for (int j = 0; j < manifolds[i].point_count; j++) {
                    const btSolverConstraint &row = rows[manifolds[i].first + j];
                    change = btMax(change, btFabs(resolveSplitPenetrationSIMD(
                                               first_of(row), second_of(row), row)));
                }
            }
        }
    }

    // Adds a slice's gravity, and the last slice's impulses as the first guess.
    void begin_slice(bool is_first) {
        const double share = 1.0 / job->slice_count;
        for (int i = 1; i < bodies.size(); i++) {
            bodies[i].m_deltaLinearVelocity +=
                to_bullet(job->bodies[i].gain) * (is_first ? share - 1 : share);
        }
        for (int i = 0; i < rows.size(); i++) {
            const btSolverConstraint &row = rows[i];
            if (row.m_appliedImpulse != 0) {
                first_of(row).internalApplyImpulse(row.m_contactNormal1 * first_of(row).m_invMass,
                                                   row.m_angularComponentA, row.m_appliedImpulse);
                second_of(row).internalApplyImpulse(row.m_contactNormal2 * second_of(row).m_invMass,
                                                    row.m_angularComponentB, row.m_appliedImpulse);
            }
        }
    }

    // The push velocities also collect the mean change of velocity.
    void end_slice() {
        for (int i = 1; i < bodies.size(); i++) {
            bodies[i].m_pushVelocity += bodies[i].m_deltaLinearVelocity / job->slice_count;
            bodies[i].m_turnVelocity += bodies[i].m_deltaAngularVelocity / job->slice_count;
        }
        for (uint32_t i = 0; i < job->row_count; i++) {
            job->rows[i]->mean_force += rows[static_cast<int>(i)].m_appliedImpulse / job->seconds;
        }
        for (int i = 0; i < manifolds.size(); i++) {
            for (int j = 0; j < manifolds[i].point_count && !job->manifolds[i]->has_pushed; j++) {
                job->manifolds[i]->has_pushed = rows[manifolds[i].first + j].m_appliedImpulse > 0;
            }
        }
    }

    double force_of(int row) const {
        return rows[row].m_appliedImpulse / slice_seconds;
    }

    void store_results() {
        for (int i = 1; i < bodies.size(); i++) {
            const btSolverBody &body = bodies[i];
            job->bodies[i].velocity =
                from_bullet(body.m_linearVelocity + body.m_deltaLinearVelocity);
            job->bodies[i].spin = from_bullet(body.m_angularVelocity + body.m_deltaAngularVelocity);
            job->bodies[i].travel_velocity =
                from_bullet(body.m_linearVelocity + body.m_pushVelocity);
            job->bodies[i].travel_spin = from_bullet(body.m_angularVelocity + body.m_turnVelocity);
        }
        for (uint32_t i = 0; i < job->row_count; i++) {
            job->rows[i]->force = force_of(static_cast<int>(i));
        }
        for (int i = 0; i < manifolds.size(); i++) {
            drl_manifold &manifold = *job->manifolds[i];
            const int friction = manifolds[i].first + manifolds[i].point_count;
            for (int j = 0; j < manifolds[i].point_count; j++) {
                manifold.points[j].force = force_of(manifolds[i].first + j);
            }
            manifold.friction_force =
                from_bullet(rows[friction].m_contactNormal1 * force_of(friction) +
                            rows[friction + 1].m_contactNormal1 * force_of(friction + 1));
            manifold.friction_torque =
                friction_row_count(manifolds[i]) > 2 ? force_of(friction + 2) : 0;
        }
    }

    void load(const drl_solver_job *given) {
        job = given;
        slice_seconds = job->seconds / job->slice_count;
        bodies.resizeNoInitialize(0);
        frames.resizeNoInitialize(0);
        rows.resizeNoInitialize(0);
        manifolds.resizeNoInitialize(0);
        for (uint32_t i = 0; i < job->body_count; i++) {
            add_body(job->bodies[i]);
        }
        for (uint32_t i = 0; i < job->row_count; i++) {
            add_joint_row(*job->rows[i]);
        }
        for (uint32_t i = 0; i < job->manifold_count; i++) {
            add_manifold(*job->manifolds[i]);
        }
    }
};

drl_solver *drl_solver_create(void) {
    return new drl_solver;
}

void drl_solver_destroy(drl_solver *solver) {
    delete solver;
}

bool drl_solver_run(drl_solver *solver, const drl_solver_job *job) {
    solver->load(job);
    solver->push_apart();
    bool is_backwards = false;
    double change = 0;
    for (uint32_t slice = 0; slice < job->slice_count; slice++) {
        solver->begin_slice(slice == 0);
        change = BT_LARGE_FLOAT;
        for (uint32_t i = 0; i < job->most_iterations && change > speed_tolerance; i++) {
            change = solver->iterate(is_backwards);
            is_backwards = !is_backwards;
        }
        solver->end_slice();
    }
    solver->store_results();
    return change <= speed_tolerance;
}
