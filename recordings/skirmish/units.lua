-- Spring-style unit definitions. Spoor sorts each into a class by what it can do.
local function gun(range, damage, reload)
  return { gun = { range = range, reloadTime = reload, damage = { default = damage } } }
end
local mounted = { { def = 'gun' } }
local buildings = { 'mine', 'deepmine', 'solar', 'tower', 'barracks', 'garage', 'dock' }

return {
  founder = {
    name = 'Founder', health = 2400, speed = 3.5, movementClass = 'BOT', sightDistance = 34,
    metalCost = 900, energyCost = 4000, buildTime = 9000, metalMake = 1.5, energyMake = 20,
    builder = true, workerTime = 200, buildDistance = 10, buildOptions = buildings,
  },
  labourer = {
    name = 'Labourer', health = 400, speed = 4, movementClass = 'BOT', sightDistance = 24,
    metalCost = 70, energyCost = 400, buildTime = 1500,
    builder = true, workerTime = 80, buildDistance = 9,
  },
  raider = {
    name = 'Raider', health = 300, speed = 5.5, movementClass = 'BOT', sightDistance = 30, role = 'raider',
    metalCost = 60, energyCost = 300, buildTime = 1200, weaponDefs = gun(14, 16, 0.8), weapons = mounted,
  },
  tank = {
    name = 'Tank', health = 620, speed = 4, movementClass = 'TANK', sightDistance = 30,
    metalCost = 110, energyCost = 450, buildTime = 1800, weaponDefs = gun(18, 48, 1.6), weapons = mounted,
  },
  tender = {
    name = 'Tender', health = 450, speed = 4, movementClass = 'TANK', sightDistance = 24,
    metalCost = 80, energyCost = 400, buildTime = 1500,
    builder = true, workerTime = 90, buildDistance = 9,
  },
  gunboat = {
    name = 'Gunboat', health = 800, speed = 5, movementClass = 'BOAT', sightDistance = 34,
    metalCost = 160, energyCost = 600, buildTime = 2200, weaponDefs = gun(24, 60, 2), weapons = mounted,
  },

  mine = { name = 'Mine', health = 300, metalCost = 50, energyCost = 300, buildTime = 1400, extractsMetal = 0.001 },
  deepmine = {
    name = 'Deep Mine', health = 700, metalCost = 180, energyCost = 900, buildTime = 4000,
    extractsMetal = 0.0025, energyUse = 6,
  },
  solar = { name = 'Solar Panel', health = 250, metalCost = 90, buildTime = 1600, energyMake = 22 },
  tower = {
    name = 'Tower', health = 900, sightDistance = 34, metalCost = 110, energyCost = 500, buildTime = 2200,
    weaponDefs = gun(22, 30, 1), weapons = mounted,
  },
  barracks = {
    name = 'Barracks', health = 1600, sightDistance = 20, metalCost = 260, energyCost = 700, buildTime = 3600,
    workerTime = 130, buildOptions = { 'labourer', 'raider' },
  },
  garage = {
    name = 'Garage', health = 1800, sightDistance = 20, metalCost = 300, energyCost = 800, buildTime = 4000,
    workerTime = 150, buildOptions = { 'tender', 'tank' },
  },
  dock = {
    name = 'Dock', health = 2000, minWaterDepth = 2, waterline = 1, metalCost = 280, energyCost = 700,
    buildTime = 4000, workerTime = 150, buildOptions = { 'gunboat' },
  },
}
