export { inShippedFont } from '../../text/shipped-fonts';
