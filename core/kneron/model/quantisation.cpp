// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/model/quantisation.h"

#include <cmath>

namespace assay::kneron {

bool Quantisation::fits(std::size_t channels) const
{
    return (radix.size() == 1 || radix.size() == channels) && (scale.size() == 1 || scale.size() == channels);
}

double Quantisation::step(std::size_t channel) const
{
    return std::ldexp(1 / std::abs(scaleOf(channel)), -radixOf(channel));
}

Quantiser::Quantiser(const Quantisation& quantisation, std::size_t channel)
    : m_highest(static_cast<std::int32_t>((std::int64_t{1} << (quantisation.bits - 1)) - 1)),
      m_power(std::ldexp(1.0F, quantisation.radixOf(channel))),
      m_scale(static_cast<float>(quantisation.scaleOf(channel)))
{
}

} // namespace assay::kneron
