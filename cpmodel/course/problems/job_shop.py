"""Lesson 3b's job shop: each job's steps in order, and one step at a time on each machine."""

from collections import defaultdict
from random import Random

from ortools.sat.python.cp_model import CpModel, LinearExprT

from cpmodel.course.references import Built, Instance, ModelExercise, generated

Job = list[tuple[int, int]]  # each step's machine, and its hours


def job_shop(jobs: list[Job], deadline: int) -> Built:
    """Build the reference: end the last step early. The decisions are the starts, job by job."""
    model = CpModel()
    starts = []
    job_ends = []
    on_machine = defaultdict(list)  # each machine's intervals
    for job, steps in enumerate(jobs):
        ready: LinearExprT = 0  # when the job's previous step ends
        for step, (machine, hours) in enumerate(steps):
            # The domain reaches too far on purpose, so that a late step breaks a rule with a name.
            start = model.new_int_var(0, deadline, f"start[{job}][{step}]")
            model.add(start >= ready).with_name(f"the order of job {job}'s steps")
            on_machine[machine].append(model.new_fixed_size_interval_var(start, hours, ""))
            starts.append(start)
            ready = start + hours
        model.add(ready <= deadline).with_name("the deadline")
        job_ends.append(ready)

    for machine, intervals in on_machine.items():
        model.add_no_overlap(intervals).with_name(f"one step at a time on machine {machine}")

    makespan = model.new_int_var(0, 2 * deadline, "")
    model.add_max_equality(makespan, job_ends)
    model.minimize(makespan)
    return model, starts


def random_job_shop(random: Random) -> Instance:
    """Return a job shop whose numbers of machines, jobs and steps vary independently."""
    machine_count = random.randint(1, 4)
    job_count = random.randint(2, 4)

    # Every machine has a step. There are a few more, so that jobs compete, and none is empty.
    machines = list(range(machine_count))
    machines += random.choices(machines, k=max(2, job_count - 1))
    random.shuffle(machines)
    steps = [(machine, random.choice([1, 1, 2, 3])) for machine in machines]

    # Every job has a step, and the rest go anywhere.
    jobs = [[step] for step in steps[:job_count]]
    for step in steps[job_count:]:
        random.choice(jobs).append(step)
    return jobs, tight_deadline(jobs)


def tight_deadline(jobs: list[Job]) -> int:
    """Return an hour more than the longest job or busiest machine needs, so schedules are few."""
    job_hours = [0] * len(jobs)
    machine_hours: dict[int, int] = defaultdict(int)
    for job, steps in enumerate(jobs):
        for machine, hours in steps:
            job_hours[job] += hours
            machine_hours[machine] += hours
    least = max(*job_hours, *machine_hours.values())
    # A student may fairly stop the clock when all the steps, end to end, would be over.
    return min(least + 1, sum(job_hours))


# Shapes beyond the random ones. In the second, the jobs meet only on the last machine, so a model
# that guesses how many machines there are leaves out the one that matters.
ONE_JOB = ([[(0, 2), (1, 1)]], 3)
SIX_MACHINES = ([[(0, 1), (1, 1), (5, 2), (2, 1)], [(3, 1), (4, 1), (5, 1)]], 6)

LARGE = [
    ([[(0, 37), (1, 52)], [(1, 41), (0, 29)], [(0, 23), (1, 18)]], 113),
    ([[(0, 12_007), (1, 1)], [(0, 2)]], 12_009),
    ([[(machine, 1) for machine in range(12)], [(11, 11)]], 13),
]

JOB_SHOP = ModelExercise(job_shop, [*generated(random_job_shop), ONE_JOB, SIX_MACHINES, *LARGE])
