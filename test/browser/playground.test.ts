// The parts share one build of the playground and one Chromium, so they are one file of tests.
import './playground/games';
import './playground/downloads';
import './playground/phone';
import './playground/pages';
import './playground/dots';
import './playground/cards';
