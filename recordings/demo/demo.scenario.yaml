# yaml-language-server: $schema=../../docs/scenario.schema.json
title: Alder Hollow (demo)
inputs: [hollow.aimesh_ngrid.gz, hollow.sql]
seed: 7
seconds: 600

interventions:
  - { at: 60, overlay: fallen-tree.ngrid_overlay }

tasks:
  # The courier's rest outbids the round, and then waits out its cooldown.
  - guid: 90
    run:
      - { task: patrol, speed: 4, points: [[80, 55], [80, 38], [104, 20], [146, 42], [104, 20], [80, 38]] }
      - { task: wait, duration: 4, cooldownTime: 25 }
  - guid: 91
    run:
      - { task: wander, wanderRadius: 10, waitTime: 3 }
