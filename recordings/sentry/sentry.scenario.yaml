# yaml-language-server: $schema=../../docs/scenario.schema.json
title: A sentry with a task of its own
inputs: [../demo/hollow.aimesh_ngrid.gz]
seconds: 60

actors:
  - { name: Sentry, position: [62, 46] }
  - {
      name: Thief,
      kind: player,
      stance: passive,
      position: [30, 40],
      route: [[58, 30], [100, 34], [100, 80]],
      runSpeed: 5,
    }

tasks:
  - actor: Sentry
    run:
      - { task: patrol, points: [[62, 40], [62, 60]], waitTime: 2 }
      - { task: custom, file: investigate.js, with: { range: 20, patience: 4 } }
