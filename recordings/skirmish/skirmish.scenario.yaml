# yaml-language-server: $schema=../../docs/scenario.schema.json
title: Skirmish at the ford
inputs: [ford.aimesh_ngrid.gz]
seed: 2
seconds: 480

skirmish:
  mod: { name: ford, version: 1.2 }
  unitFiles: [units.lua]
  moveClasses:
    BOT: { maxWaterDepth: 0 }
    TANK: { maxWaterDepth: 0 }
    BOAT: { minWaterDepth: 2 }
  spots: [[16, 44], [14, 78], [44, 62], [184, 76], [186, 42], [156, 58]]
  teams:
    - { name: West, metal: 800, energy: 1500, units: [{ def: founder, position: [28, 60] }] }
    - { name: East, metal: 600, energy: 1500, units: [{ def: founder, position: [172, 60] }] }
