import { InputError } from '../../core/base/errors.ts';

export const PASSWORD_VARIABLE = 'SPOOR_DB_PASSWORD';
const VARIABLES = [PASSWORD_VARIABLE, 'MYSQL_PWD'];

/** The server denied access. Asking the user for a password may help. */
export class PasswordError extends InputError {
  constructor(
    /** Without a password. */
    readonly address: string,
    /** Whether one was tried, and so is wrong. */
    readonly wasGiven: boolean,
  ) {
    super(
      wasGiven
        ? 'access denied: the user or the password is wrong'
        : `access denied without a password. Give one when asked, or in ${PASSWORD_VARIABLE}`,
      { file: address },
    );
  }
}

export const passwordFromEnvironment = (): string | undefined =>
  VARIABLES.map((name) => process.env[name]).find(Boolean);

/** For programs that have no business with the database. */
export const environmentWithoutPassword = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !VARIABLES.includes(name)));
