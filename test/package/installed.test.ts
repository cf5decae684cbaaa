// The package as a new user gets it. The parts run as one file so that it is packed only once.
import { afterAll, beforeAll } from 'vitest';
import { install, remove } from './installed/project';
import './installed/contents';
import './installed/node';
import './installed/types';
import './installed/bundles';
import './installed/runtimes';
import './installed/threads';
import './installed/frameworks';
import './installed/web';
import './installed/pdf';
import './installed/old-interpreters';
import './installed/docs';
import './installed/tutorial';
import './installed/recipes-page';
import './installed/git';

beforeAll(install);
afterAll(remove);
