title: The gate
inputs: [gate.map, gate.sql]
map: 1
dungeon: false
seed: 5
seconds: 70
rules: documented
actors:
  - { name: Hare, position: [2, 21], critter: true }
tasks:
  - { actor: Hare, run: [{ task: wander, wanderRadius: 2 }] }
spells:
  1: { name: Howl, castTime: 1 }
interventions:
  - { at: 10, kill: 1 }
  - { at: 19, pull: 4 }
  - { at: 20, damage: 4, percent: 50 }
expect:
  - { never: 'state == "dead"', for: 'guid == 2' }
thresholds: { stallSeconds: 8 }
