# yaml-language-server: $schema=../../docs/scenario.schema.json
title: A run through the bandit camp
inputs: [../demo/hollow.aimesh_ngrid.gz, camp.sql]
dungeon: false
seed: 3
seconds: 150

actors:
  - name: Ranger
    kind: player
    position: [22, 34]
    level: 20
    health: 4200
    damage: [70, 95]
    swingTime: 1.5
    detection: 10
    stance: aggressive
    targets: [6]
    route: [{ wait: 2 }, [52, 31], [80, 33], [83, 54], [80, 36], [104, 30], { wait: 20 }, [140, 48]]
  - { name: Fang, kind: pet, owner: Ranger, position: [21, 36], level: 20, health: 1500, damage: [20, 30] }

# Low Blow is left out, so it is cast without effect.
spells:
  1: { name: Wither, damage: 60, castTime: 2, range: 20 }
  2: { name: Mend, heal: 300, castTime: 1.5, range: 30 }

tasks:
  # The mastiff
  - guid: 7
    run:
      - { task: wander, wanderRadius: 8 }
      - { task: chase, viewDistance: 16, chaseDistance: 22 }
      - { task: charge, activationMinRange: 8, activationMaxRange: 14, chaseSpeed: 14, cooldownTime: 8 }
      - { task: runAway, activationHealth: 0.4, maxRunTime: 2 }
