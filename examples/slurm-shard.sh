#!/bin/sh
#SBATCH --array=1-40 --cpus-per-task=8 --requeue
# Plays one run as a Slurm array. From a folder that the nodes share:
#   array=$(sbatch --parsable slurm-shard.sh)
#   sbatch --dependency="afterany:$array" --wrap 'candlesim merge parts/* --out results'
# afterany starts merge even if a task failed. If it names shard 7/40, play it again with `sbatch --array=7 slurm-shard.sh`.
# Remove parts/7 first if it is damaged.
#
# With --resume, a task that is preempted and requeued goes on where it stopped. exec lets SIGTERM reach candlesim.
exec candlesim run mine.toml --threads "$SLURM_CPUS_PER_TASK" --quiet --resume \
  --shard "$SLURM_ARRAY_TASK_ID/40" --out "parts/$SLURM_ARRAY_TASK_ID"
