-- The versions of the mod that the modules in ford/ are written for.
return { minVersion = '1.0', maxVersion = '1.4' }
