// The cube unit, which aivsim lacks. Code that names it compiles for as long as it is not reached.
#ifndef AIVSIM_ASCENDC_CUBE_H
#define AIVSIM_ASCENDC_CUBE_H

#include "ascendc/device/copy.h"

#define AIVSIM_REFUSE_CUBE(name) AIVSIM_REFUSE_AS(name, "the cube unit, which " #name " needs")

enum class CubeFormat { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR };

namespace AscendC {

AIVSIM_REFUSE_CUBE(Mmad)
AIVSIM_REFUSE_CUBE(LoadData)
AIVSIM_REFUSE_CUBE(LoadDataWithTranspose)
AIVSIM_REFUSE_CUBE(Fixpipe)
AIVSIM_REFUSE_CUBE(InitConstValue)
AIVSIM_REFUSE_CUBE(SetFixPipeConfig)
AIVSIM_REFUSE_CUBE(SetFixpipeNz2ndFlag)
AIVSIM_REFUSE_CUBE(SetHF32Mode)
AIVSIM_REFUSE_CUBE(SetHF32TransMode)
AIVSIM_REFUSE_CUBE(SetMMLayoutTransform)

AIVSIM_ANY_PARAMS(MmadParams)
AIVSIM_ANY_PARAMS(LoadData2DParams)
AIVSIM_ANY_PARAMS(LoadData2dParams)
AIVSIM_ANY_PARAMS(LoadData2dTransposeParams)
AIVSIM_ANY_PARAMS(FixpipeParamsV220)
AIVSIM_ANY_PARAMS(Nd2NzParams)
AIVSIM_ANY_PARAMS(Nz2NdParamsFull)

template <class Dst, class Src, class Params,
          std::enable_if_t<std::is_base_of_v<aivsim::AnyParams, Params>, int> = 0>
AIVSIM_REFUSED("the cube unit, whose layouts this DataCopy makes")
void DataCopy(const Dst &, const Src &, const Params &);

template <TPosition, CubeFormat, class Element, bool = false> struct MatmulType {
    using T = Element;
};

template <class...> struct Matmul { AIVSIM_REFUSED("the cube unit, which Matmul needs") Matmul(); };

template <class... Types> using MatmulImpl = Matmul<Types...>;

} // namespace AscendC

namespace matmul = AscendC;

#define REGIST_MATMUL_OBJ(...) ::aivsim::use_cube_unit()

#endif
